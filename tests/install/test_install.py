"""What a user gets outside the checkout."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

FROZEN = sorted(Path(__file__).parents[1].glob("release/*/programs/examples/module"))


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def cached(binary, name):
    return re.search(rf"^{name}:\w+=(.*)$", (binary.parent / "CMakeCache.txt").read_text(), re.M)[1]


def main_job(program, models, out):
    run(
        program,
        "simulate",
        models / "serial-recall/thomson2013.json",
        "--subjects",
        "2",
        "--out",
        out,
        cwd="/",
    )
    assert "eisenberg2019" in json.dumps(json.loads((out / "run.json").read_text()))
    assert (out / "report.html").exists()


@pytest.fixture(scope="module")
def prefix(binary, tmp_path_factory):
    """An installation that has been moved since."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", binary.parent, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


def test_the_installed_program_runs_the_installed_models(prefix, tmp_path):
    main_job(prefix / "bin/cogspan", prefix / "share/cogspan/models", tmp_path)


def test_the_dictionaries_notices_are_installed(prefix):
    notice = (prefix / "share/doc/cogspan/NOTICE").read_text()
    assert "University of Edinburgh" in notice and "WordNet 3.0 Copyright 2006" in notice


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize("release", [None, *FROZEN], ids=lambda path: path.parents[2].name if path else "now")
def test_a_module_is_built_from_the_installed_package_alone(prefix, binary, tmp_path, release):
    example = prefix / "share/cogspan/examples/module"
    if release and files_in(release) == files_in(example):
        pytest.skip("this release's example is the installed one, which is built")
    source = shutil.copytree(release or example, tmp_path / "source")
    flags = "-fsanitize=address,undefined" if cached(binary, "COGSPAN_SANITIZE") == "ON" else ""
    run("cmake", "-S", source, "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}", f"-DCMAKE_CXX_FLAGS={flags}")
    run("cmake", "--build", tmp_path)
    trace = run(tmp_path / "numerosity", source / "estimate.lisp", ":weber-noise=0", ":estimate-time=0.4")
    assert "0.45 numerosity estimated 20\n" in trace
    assert re.search(r"0.5 procedural output ABOUT 20", trace)
    if release is None:
        main_job(tmp_path / "cogspan-numerosity", prefix / "share/cogspan/models", tmp_path / "out")


def test_the_installed_headers_need_no_others(prefix):
    folder = prefix / "include/cogspan"
    texts = {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*.hpp")}
    included = {name for text in texts.values() for name in re.findall(r'#include "(.*)"', text)}
    assert included - set(texts) == set()
    assert "kernel/simulation.hpp" in texts and "declarative/competition.hpp" not in texts


def test_a_program_with_its_own_module_has_the_commands(binary, root, tmp_path):
    program, model = binary.with_name("cogspan-numerosity"), root / "examples/module/estimate.lisp"
    assert "module:  numerosity" in run(program, "params", ":weber-noise")
    assert "ok, 2 productions" in run(program, "check", model)
    assert "amount 0" in run(program, "explain", model, "--at", "0.45", "--set", ":estimate-time=0.4")
    span = [root / "tests/tools/fit/span.json", "--model", model, "--subjects", "1"]
    run(program, "sweep", *span, "--vary", ":weber-noise=0,0.1", "--out", tmp_path)
    assert "numerosity" in subprocess.run([binary, "check", model], capture_output=True, text=True).stderr


def test_the_debian_package_runs_and_names_its_libraries(binary, tmp_path):
    if not shutil.which("dpkg-shlibdeps") or cached(binary, "COGSPAN_SANITIZE") == "ON":
        pytest.skip("needs Debian's tools and an ordinary build")
    quick = "CPACK_DEBIAN_COMPRESSION_TYPE=zstd"
    run("cpack", "--config", binary.parent / "CPackConfig.cmake", "-D", quick, "-B", tmp_path)
    (package,) = tmp_path.glob("cogspan_*.deb")
    assert "libtbb" in run("dpkg-deb", "--field", package, "Depends")
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    main_job(tmp_path / "root/usr/bin/cogspan", tmp_path / "root/usr/share/cogspan/models", tmp_path / "out")
    shared = tmp_path / "root/usr/share/cogspan"
    loads = ["--load", shared / "lisp/cogspan.lisp", "--load", shared / "examples/actr/typing-task.lisp"]
    assert (
        len(run("sbcl", "--noinform", "--no-userinit", "--non-interactive", *loads, cwd="/").splitlines())
        == 3
    )


def test_a_new_project_follows_its_readme(cogspan, tmp_path):
    project = tmp_path / "my project"
    cogspan("new", project)
    commands = [
        line.split()[1:]
        for line in (project / "README.md").read_text().splitlines()
        if line.startswith("cogspan ")
    ]
    assert len(commands) == 5
    experiment = json.loads((project / "experiment.json").read_text())
    experiment["design"]["lists"] = 1  # to be quick
    (project / "experiment.json").write_text(json.dumps(experiment))
    for command in commands:
        cogspan(*command, cwd=project)
    assert len(list(project.glob("results/*/report.html"))) == 4


def test_a_new_project_overwrites_nothing(cogspan, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    assert "give a new or empty folder" in cogspan("new", tmp_path, status=1).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
