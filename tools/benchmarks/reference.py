"""Runs a script in ACT-R's fastest mode, or in any other program that prints a rate."""

import shlex
import subprocess
from collections.abc import Mapping, Sequence

# ACT-R's :use-tree helps some models and slows others, so a benchmark has a round with each setting and takes
# the better. We run in both rounds too, so that a slow spell of the machine falls on both programs.
TREE_SETTINGS = ("nil", "t")

FASTEST_MODE = """
(ssp :high-performance t)
(ssp-fct (list :starting-parameters (append (first (ssp :starting-parameters)) '(:use-tree {tree}))))
#+sbcl (setf (sb-ext:bytes-consed-between-gcs) (* 200 1024 1024))
"""


def printed_rate(command: Sequence[str], script: str, environment: Mapping[str, str] | None = None) -> float:
    """The script comes on standard input, and prints a line that starts with RATE."""
    done = subprocess.run(command, input=script, capture_output=True, text=True, env=environment)
    for line in done.stdout.splitlines():
        if line.startswith("RATE "):
            return float(line.split()[1])
    raise SystemExit(f"{shlex.join(command)} gave no rate:\n{script}\n{(done.stdout + done.stderr)[-2000:]}")


def reference_rate(command: str, script: str, tree: str) -> float:
    return printed_rate(shlex.split(command), FASTEST_MODE.format(tree=tree) + script)
