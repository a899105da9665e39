"""The programs that a release's manual showed still run."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
PROGRAMS = sorted([*HERE.glob("*/programs/*.sh"), *HERE.glob("*/programs/*.py")])


@pytest.fixture
def run(root, binary, tmp_path):
    (tmp_path / "models").symlink_to(root / "models")
    # Only what the programs call, so that no time goes on gnuplot.
    tools = tmp_path / "bin"
    tools.mkdir()
    for tool in [binary.resolve(), shutil.which("cat"), shutil.which("grep")]:
        (tools / Path(tool).name).symlink_to(tool)
    packages = binary.resolve().parent / "python"

    def output_of(program):
        command = [shutil.which("bash"), "-euo", "pipefail"] if program.suffix == ".sh" else [sys.executable]
        if (
            program.suffix == ".py"
            and "COGSPAN_SANITIZE:BOOL=ON" in (binary.parent / "CMakeCache.txt").read_text()
        ):
            pytest.skip("a build with sanitizers has no Python package")
        environment = os.environ | {"PATH": str(tools), "PYTHONPATH": str(packages)}
        done = subprocess.run(
            [*command, program], cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    return output_of


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: f"{path.parents[1].name}-{path.name}")
def test_a_page_of_the_manual(run, tmp_path, program):
    (tmp_path / "examples").symlink_to(program.parent / "examples")
    run(program)


def test_the_python_example_prints_what_it_did(run, release):
    programs = release / "programs"
    expected = (programs / "lexical_decision.expected").read_text()
    assert run(programs / "examples/python/lexical_decision.py") == expected
