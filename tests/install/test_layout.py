"""Includes run from tools to modules to the engine, and never in a circle of folders."""

import graphlib
import re
from pathlib import PurePath

import pytest

FLOORS = ["src", "modules", "tools"]


def sources(root):
    return {
        path.relative_to(root): path.read_text()
        for floor in FLOORS
        for path in (root / floor).rglob("*.[ch]pp")
    }


def faults(files):
    needs, found = {}, []
    for path, text in files.items():
        for name in re.findall(r'^\s*#\s*include ["<](.*)[">]', text, re.M):
            places = [PurePath(top, name) for top in [path.parent, *FLOORS]]
            target = next((place for place in places if place in files), path)
            if ".." in name or FLOORS.index(target.parts[0]) > FLOORS.index(path.parts[0]):
                found.append(f"{path} includes {name}")
            elif target.parent != path.parent:
                needs.setdefault(path.parent, set()).add(target.parent)
    try:
        graphlib.TopologicalSorter(needs).prepare()
    except graphlib.CycleError as circle:
        found.append("a circle: " + " <- ".join(map(str, circle.args[1])))
    return found


def test_every_include_runs_the_right_way(root):
    assert faults(sources(root)) == []


@pytest.mark.parametrize(
    ("path", "header", "fault"),
    [
        ("src/kernel/module.cpp", '"goal/goal.hpp"', "includes goal/goal.hpp"),
        ("src/kernel/module.cpp", '"../../modules/goal/goal.hpp"', "includes ../"),
        ("modules/goal/goal.cpp", "<lab/report/report.hpp>", "includes lab/report/report.hpp"),
        ("src/support/text.cpp", '"kernel/files.hpp"', "a circle"),
        ("tools/lab/measures/summary.cpp", '"lab/tasks/trials/trials.hpp"', "a circle"),
    ],
)
def test_one_that_runs_the_wrong_way_is_found(root, path, header, fault):
    files = sources(root)
    files[PurePath(path)] += f"#include {header}\n"
    (found,) = faults(files)
    assert fault in found
