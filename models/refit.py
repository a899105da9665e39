#!/usr/bin/python3
"""Fits the shipped models again, and prints each new estimate beside the shipped value.

Every search starts from the shipped values. No model or experiment is changed.
"""

import argparse
import csv
import json
import re
import shlex
import shutil
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from typing import Any

MODELS = Path(__file__).resolve().parent

QUICK = "--objective rmse --local --resamples 100"
TIMES = f"""anderson1998.json eisenberg2019.json {QUICK} --evaluations 150
    --measure anderson1998/latency_s --measure eisenberg2019/list_accuracy
    --weight anderson1998/forward=640 --weight anderson1998/backward=360 --weight eisenberg2019=400"""

# For each fit, its folder under models/ and the arguments of `cogspan fit`.
FITS = {
    "chaining": ("serial-recall", "thomson2013.json --free :ans=0.05:0.6 --free :rt=3:6"),
    "slot-chaining": ("serial-recall", "thomson2013-slots.json --free :ans=0.05:0.6 --free :rt=3:6"),
    "attention-network": (
        "serial-recall",
        "attention-network.json --subjects 100 --free :ans=0.005:0.1 --free :network-half-life=2:60",
    ),
    # Digit span and Anderson et al. share their noise and encoding, so they are fitted after the rest.
    "person-times": (
        "list-memory",
        f"""{TIMES} --free :ans=0.03:0.3 --free *encoding*=6:30 --free :lf=1:4 --free :le=0.05:0.5
        --free begin-recall:at=0:1 --free *response*=0.25:0.5""",
    ),
    # Accuracy hardly changes if noise and encoding grow together, but times do.
    "person-keys": (
        "list-memory",
        f"""farrell2004.json {QUICK} --evaluations 120
        --weight position_accuracy=500 --weight transposition_share=20 --weight fill_in_ratio=150
        --weight latency_s=5 --weight list_accuracy=0
        --free :ans=0.5:8 --free *encoding*=2:24 --free *response*=0:1""",
    ),
    # The associative model is fitted to accuracy first, and then to times. Its :bll is set by hand.
    "associative-accuracy": (
        "serial-recall",
        """eisenberg2019.json farrell2004.json madigan1971.json
        --objective rmse --local --subjects 15 --evaluations 240 --resamples 100
        --weight eisenberg2019=300 --weight farrell2004=900 --weight madigan1971=60
        --weight farrell2004/list_accuracy=0 --weight farrell2004/latency_s=0 --weight fill_in_ratio=150
        --free :imaginal-activation=18:42 --free :al-buffer-decay=0.17:0.33 --free :al-link-decay=0.1:0.5
        --free :rt=-2.2:-0.4 --free *criterion*=-1.5:0.8 --free-each :ans=0.35:1.1""",
    ),
    # Latencies alone would drive :ans to its lower bound, so it keeps the value of digit span.
    "associative-times": (
        "serial-recall",
        """anderson1998.json --objective rmse --local --subjects 12 --evaluations 120 --resamples 200
        --free *group-threshold*=-0.5:1 --free *patience*=1.5:3 --free :lf=0.005:0.1
        --free count-off:at=0.05:0.2 --free press-key:at=0.15:0.35""",
    ),
    "associative-keys": (
        "serial-recall",
        "farrell2004.json --objective rmse --measure latency_s --free press-key:at=0.7:1.1",
    ),
    "positional": (
        "serial-recall",
        """anderson1998.json eisenberg2019.json farrell2004.json madigan1971.json --model positional.lisp
        --objective rmse --local --subjects 10 --evaluations 480 --resamples 200
        --weight anderson1998=50 --weight eisenberg2019=300 --weight farrell2004=400 --weight madigan1971=100
        --weight farrell2004/list_accuracy=30 --weight farrell2004/latency_s=3 --weight fill_in_ratio=150
        --free *group-threshold*=-1.5:1 --free *patience*=0.5:3 --free :lf=0.01:0.2
        --free enter-group-backward:at=0:1.5 --free count-off:at=0:0.25 --free anderson1998/press-key:at=0:0.5
        --free farrell2004/press-key:at=0.3:1.3 --free-each :ans=0.1:1.2 --free :mp=1:8 --free :bll=0.1:0.9
        --free *likeness*=0.2:0.9 --free *criterion*=-3.5:0""",
    ),
    "fan": (
        "fan",
        """fan.json --objective rmse --subjects 40
        --free :lf=0.1:1 --free :mas=1.4:2.5 --free understand-place:at=0.05:0.6""",
    ),
    "fan-hebbian": (
        "fan",
        """hebbian.json --objective rmse --subjects 40
        --free :lf=0.2:2.5 --free accept:at=0.05:0.4 --free understand-place:at=0.05:0.6""",
    ),
    "paired-associates": (
        "paired-associates",
        """paired-associates.json --objective rmse --subjects 40
        --free :lf=0.1:1 --free :ans=0.1:1 --free :rt=-3:-1""",
    ),
}


def shipped_value(folder: Path, arguments: list[str], free_name: str) -> float:
    """The value that the fit sets, or else the experiment's file, or else the model's."""
    for option, setting in pairwise(arguments):
        if option == "--set" and setting.startswith(f"{free_name}="):
            return float(setting.partition("=")[2])
    owner, _, name = free_name.rpartition("/")
    experiment = json.loads((folder / (f"{owner}.json" if owner else arguments[0])).read_text())
    model = arguments[arguments.index("--model") + 1] if "--model" in arguments else experiment["model"]
    settings = experiment.get("parameters", {}) | experiment.get("model_parameters", {}).get(
        Path(model).name, {}
    )
    if name in settings:
        return float(settings[name])
    written = re.sub(r"(?<=\w):", " :", name)  # count-off:at is written (spp count-off :at 0.142)
    return float(re.findall(rf"\s{re.escape(written)} (-?[\d.]+)", (folder / model).read_text())[0])


# What counts in a fit of list memory. The weights put the measures on a level with their targets.
WEIGHTS = {
    "position_accuracy": 500,
    "recall_probability": 500,
    "repetition_accuracy": 300,
    "first_recall_probability": 150,
    "lag_crp": 300,
    "transposition_share": 20,
    "pair_item_accuracy": 120,
    "repetition_slope": 80000,
    "fill_in_ratio": 150,
    "span": 1,
    "eisenberg2019/list_accuracy": 400,
    "anderson1998/latency_s": 250,
    "roberts1972-free/items_recalled": 0.5,
    "frankish1989-e3/interposition_share": 400,
}
BELOW_ONE = {"*likeness*": 0.95, ":bll": 0.95}
LIST_MEMORY = MODELS / "list-memory"
EXPERIMENTS = sorted(path.stem for path in LIST_MEMORY.glob("*.json"))
SHARED = """*weak* *group* *start* *echo* *to-group* *last-group* *dwelling* *fading* *load* *lasting*
    *group-threshold* :al-competition :lf :le begin-recall:at *response*"""


def list_memory_fit(fit: dict[str, Any]) -> tuple[str, str]:
    """Frees each `free` value, from half to twice its size, and sets the `fixed` ones."""
    experiments = fit.get("experiments", EXPERIMENTS)
    measures = {
        selector
        for name in experiments
        for path in json.loads((LIST_MEMORY / f"{name}.json").read_text())["human"]
        for row in csv.DictReader((LIST_MEMORY / path).read_text().splitlines())
        for selector in (row["measure"], f"{name}/{row['measure']}")
    }
    words = [*(f"{name}.json" for name in experiments), QUICK, "--model", fit.get("model", "person.lisp")]
    words += [
        f"--measure {key} --weight {key}={weight}" for key, weight in WEIGHTS.items() if key in measures
    ]
    words += [f"--set {name}={value}" for name, value in fit["fixed"].items()]
    for name, value in fit["free"].items():
        low, high = sorted((value / 2, value * 2))
        words.append(
            f"--set {name}={value} --free {name}={low:.4g}:{min(high, BELOW_ONE.get(name, high)):.4g}"
        )
    return LIST_MEMORY.name, " ".join([*words, fit["options"]])


def person_fit() -> dict[str, Any]:
    untied = [name for name in EXPERIMENTS if name not in ("anderson1998", "eisenberg2019")]
    names = [*SHARED.split(), *(f"{name}/{own}" for name in untied for own in (":ans", "*encoding*"))]
    free = {name: shipped_value(LIST_MEMORY, ["anderson1998.json"], name) for name in names}
    return {"free": free, "fixed": {}, "options": "--evaluations 300"}


FITS["person"] = list_memory_fit(person_fit())
for path in sorted((LIST_MEMORY / "fitted").glob("*.json")):
    FITS[f"list-{path.stem}"] = list_memory_fit(json.loads(path.read_text()))


def refit(name: str, program: str, out: Path, options: list[str]) -> None:
    folder, arguments = MODELS / FITS[name][0], FITS[name][1].split()
    print(f"\n{name}, in {folder.name}: cogspan fit {shlex.join(arguments)}\n", flush=True)
    command = [program, "fit", *arguments, *options, "--out", str(out)]
    if subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=False).returncode != 0:
        sys.exit(f"the fit '{name}' failed")
    print(f"{'parameter':<28}{'shipped':>9}{'refitted':>10}   95% interval")
    for parameter, found in json.loads((out / "fit.json").read_text())["parameters"].items():
        shipped = shipped_value(folder, arguments, parameter)
        interval = f"{found['low']:.4g} to {found['high']:.4g}"
        print(f"{parameter:<28}{shipped:>9.4g}{found['estimate']:>10.4g}   {interval}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fits", nargs="*", metavar="FIT", help=f"any of {', '.join(FITS)} (default: all)")
    parser.add_argument("--out", type=Path, required=True, help="each fit's results go to a folder in here")
    parser.add_argument("--cogspan", default="cogspan", help="the program to run")
    parser.add_argument("--jobs", type=int, help="threads (default: all cores)")
    options = parser.parse_args()
    program = shutil.which(options.cogspan)
    if not program:
        parser.error(f"cannot find {options.cogspan}; give its path with --cogspan")
    if unknown := [name for name in options.fits if name not in FITS]:
        parser.error(f"there is no fit named '{unknown[0]}'; choose from {', '.join(FITS)}")

    jobs = ["--jobs", str(options.jobs)] if options.jobs else []
    for name in options.fits or FITS:
        refit(name, str(Path(program).resolve()), options.out.resolve() / name, jobs)


if __name__ == "__main__":
    main()
