import csv

import pytest


@pytest.fixture
def condition(cogspan, tmp_path):
    """Runs a design, given as text, and returns the finished process with the rows of responses.csv."""

    def run(design, *arguments, status=0):
        (tmp_path / "design.txt").write_bytes(design if isinstance(design, bytes) else design.encode())
        # With no PATH there is no gnuplot, which would take most of the time.
        done = cogspan(
            "condition",
            "design.txt",
            "--out",
            "out",
            *arguments,
            status=status,
            cwd=tmp_path,
            env={"PATH": ""},
        )
        if status == 0:
            with (tmp_path / "out/responses.csv").open(newline="") as file:
                done.rows = list(csv.DictReader(file))
            done.responses = [float(row["response"]) for row in done.rows]
        return done

    return run
