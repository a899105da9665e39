#!/usr/bin/python3
"""The size of the inspector's page for about 100,000 events, and how long it takes to open and to step."""

import json
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import engine_models
from browser import open_page, start_browser
from selenium import webdriver

ROOT = Path(__file__).parents[2]

# From a key to the end of layout, at places all over the run. A link is chosen, so that its history is drawn.
STEPS = """
const [view, events] = arguments;
const times = [];
document.getElementById(view).click();
for (let place = 1; place < 10; place++) {
    location.hash = `view=${view.slice(4)}&event=${Math.round(place * events / 10)}`;
    dispatchEvent(new Event("hashchange"));
    document.querySelector("#matrix button")?.click();
    for (const key of ["ArrowRight", "ArrowLeft", "p", "r"]) {
        const start = performance.now();
        dispatchEvent(new KeyboardEvent("keydown", {key}));
        document.body.getBoundingClientRect();
        times.push(performance.now() - start);
    }
}
return times;
"""


def cases(folder: Path) -> dict[str, list[object]]:
    experiment = json.loads((ROOT / "models/list-memory/anderson1998.json").read_text())
    experiment |= {"model": str(ROOT / "models/list-memory/person.lisp"), "human": []}
    experiment["design"]["lists"] = 6
    (folder / "lists.json").write_text(json.dumps(experiment))
    fitted = json.loads((ROOT / "models/list-memory/fitted/attention-network.json").read_text())
    network = [f"--set={name}={value}" for name, value in (fitted["fixed"] | fitted["free"]).items()]
    for name, text in engine_models.against_act_r().items():
        (folder / f"{name}.lisp").write_text(text)
    return {
        "120 lists, with Hebbian links": [folder / "lists.json"],
        "The same, with the attention network": [folder / "lists.json", *network],
        "500 productions": [folder / "c-rules.lisp", "--time", 1700],
        "10,000 candidates in each retrieval": [folder / "b-memory.lisp", "--time", 2200, "--seed", 4242],
    }


def measure(browser: webdriver.Chrome, arguments: list[object], page: Path) -> str:
    start = time.perf_counter()
    command = [ROOT / "build/cogspan", "inspect", *arguments, "--out", page]
    subprocess.run([str(part) for part in command], check=True, capture_output=True)
    recorded = time.perf_counter()
    open_page(browser, page, "#view=instant")
    opening = time.perf_counter() - recorded

    browser.execute_script("document.getElementById('tab-about').click()")
    about = browser.execute_script("return document.getElementById('about').textContent")
    events = int(re.findall(r"([\d,]+) events", about)[0].replace(",", ""))
    views = browser.execute_script("return [...document.querySelectorAll('[role=tab]')].map(tab => tab.id)")
    steps: dict[str, list[float]] = {view[4:]: browser.execute_script(STEPS, view, events) for view in views}
    slowest = max(steps, key=lambda view: statistics.median(steps[view]))
    return (
        f"{events:,} | {recorded - start:.1f} s | {page.stat().st_size / 1e6:.1f} MB | {opening:.2f} s | "
        f"{statistics.median(steps['instant']):.0f} ms | "
        f"{statistics.median(steps[slowest]):.0f} ms, in {slowest} | "
        f"{max(max(times) for times in steps.values()):.0f} ms"
    )


def main() -> None:
    print("| run | events | recording | page | opening | a step | in the slowest view | the worst of all |")
    print("|---|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, start_browser() as browser:
        for name, arguments in cases(Path(folder)).items():
            print(f"| {name} | {measure(browser, arguments, Path(folder) / 'run.html')} |", flush=True)


if __name__ == "__main__":
    main()
