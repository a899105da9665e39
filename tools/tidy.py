#!/usr/bin/python3
"""tidy.py BUILD FILE...: run clang-tidy on the translation units that hold these files.

clang-tidy spends its time on headers, so it is given a unity build's few large units.
"""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def members(unit: Path) -> set[Path]:
    if "Unity" not in unit.parts:
        return {unit}
    return {Path(name) for name in re.findall(r'#include "(.*)"', unit.read_text())}


def check(build: Path, unit: Path) -> bool:
    command = ["clang-tidy", "--quiet", "--config-file=.clang-tidy", f"-p={build}", str(unit)]
    # The flags are g++'s.
    command += ["--extra-arg=-Wno-unknown-warning-option", "--extra-arg=-Wno-unused-command-line-argument"]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    build = Path(sys.argv[1])
    wanted = {Path(name).absolute() for name in sys.argv[2:] if name.endswith(".cpp")}
    known = {Path(entry["file"]) for entry in json.loads((build / "compile_commands.json").read_text())}
    units = sorted((unit for unit in known if members(unit) & wanted), key=lambda unit: -len(members(unit)))
    unbuilt = wanted.difference(*map(members, units))
    for source in sorted(unbuilt):
        print(f"{source}: no target compiles this file, so it cannot be checked")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = list(pool.map(lambda unit: check(build, unit), units))
    print(f"clang-tidy: {sum(passed)} of {len(units)} units clean")
    return 0 if all(passed) and not unbuilt else 1


if __name__ == "__main__":
    sys.exit(main())
