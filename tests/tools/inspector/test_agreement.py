"""The page shows what `explain`, the trace and the other results say of the same run."""

import csv
import json
import re
from collections import Counter

import pytest
from selenium.webdriver import Keys

HEBBIAN = ":association=hebbian :al-spread-chunks=t"
RULES = {
    "fan": "",
    "hebbian": HEBBIAN,
    "fading": f"{HEBBIAN} :al-fading=0.1 :al-link-decay=0.5 :al-lasting=0.3 :al-competition=0.2 :al-load=1",
    "bayesian": ":association=bayesian",
    "network": ":association=attention-network :network-half-life=20",
}


def settings(words):
    return [part for word in words.split() for part in ["--set", word]]


def traced(cogspan, *arguments):
    return [json.loads(line) for line in cogspan("run", *arguments, "--trace", "jsonl").stdout.splitlines()]


def section(explained, heading):
    found = re.search(rf"^{heading}.*\n((?:  .*\n|\n(?=  ))*)", explained, re.M)
    return [line.strip() for line in found[1].splitlines() if line] if found else []


def shown_buffers(page):
    script = """const slot = value => value.parentNode.firstChild.textContent + ' ' + value.textContent;
        return [...document.querySelectorAll('#buffers tr:has(.chunk)')].map(row => [row.dataset.buffer,
            row.querySelector('.chunk').textContent, [...row.querySelectorAll('.value')].map(slot)])"""
    return {name: (chunk, sorted(slots)) for name, chunk, slots in page.browser.execute_script(script)}


def assert_instant_agrees(page, explained):
    buffers = [re.split(r" {2,}", line.replace(" ", "  ", 1)) for line in section(explained, "Buffers")]
    assert shown_buffers(page) == {
        name: (chunk, sorted(slots))
        for name, chunk, *slots in buffers
        if chunk not in ("failure", "are empty")
    }
    verdicts = dict(line.split(maxsplit=1) for line in section(explained, "Productions"))
    assert dict(page.table("#mismatches")) == {
        name: why for name, why in verdicts.items() if "matches, " not in why
    }
    utilities = {name.rstrip(" ✓"): float(utility) for name, utility, *_ in page.table("#conflict")}
    matching = {
        name: float(re.search(r"utility ([^ ;]+)", why)[1])
        for name, why in verdicts.items()
        if "matches, " in why
    }
    assert utilities == pytest.approx(matching, abs=0.0006)


def assert_retrieval_agrees(page, explained):
    request, result, threshold, *lines = section(explained, "Last retrieval")
    assert [page.text(f"#{name}") for name in ["request", "result", "threshold"]] == [
        line.partition(":")[2].strip() for line in [request, result, threshold]
    ]
    rows = [line.split() for line in lines if not line.startswith(("candidate ", "from ", "and "))]
    shown = zip(page.texts("#candidates .chunk"), page.table("#candidates"), strict=True)
    assert [[name, *map(float, row[2:7])] for name, row in shown] == [
        [name, *map(float, terms)] for name, *terms in rows
    ]
    shares = [
        line.partition(": ")[2].replace("-0.000", "0.000") for line in lines if line.startswith("from ")
    ]
    shown = Counter(line for title in page.titles("#shares td[title]") for line in title.splitlines())
    assert shown < Counter(shares) if page.texts("#shares .remark") else shown == Counter(shares)


def test_stepping_by_event_goes_through_the_whole_trace(cogspan, inspect, page, busy):
    inspect(busy, "--time", 1.5)
    script = """const lines = [];
        for (let last; last !== document.querySelector('.line[aria-current]').style.top; ) {
            const line = document.querySelector('.line[aria-current]');
            if (!line.matches('.untraced')) lines.push([line.firstChild.textContent, line.title]);
            last = line.style.top;
            dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight'}));
        }
        return lines"""
    events, lines = traced(cogspan, busy, "--time", 1.5), page.browser.execute_script(script)
    assert len(lines) == len(events) > 100
    for (time, title), event in zip(lines, events, strict=True):
        assert float(time) == event["time"]
        assert title.startswith("{module}: {event} {detail}".format(**event))


@pytest.mark.parametrize(
    ("unit", "event"), [("production", "production-fired"), ("retrieval", "start-retrieval")]
)
def test_keys_and_buttons_step_both_ways(cogspan, inspect, page, busy, unit, event):
    inspect(busy, "--time", 3)
    stops = [
        (each["time"], f"{event} {each['detail']}".strip())
        for each in traced(cogspan, busy, "--time", 3)
        if each["event"] == event
    ]
    page.press(unit[0] * 3)
    assert page.line == stops[2]
    page.click(f"#{unit}-on")
    assert page.line == stops[3]
    page.press(unit[0].upper())
    page.click(f"#{unit}-back")
    assert page.line == stops[1]
    page.press(Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_LEFT)
    assert page.line != stops[1]
    page.click("#event-back")
    assert page.line == stops[1]
    page.press(Keys.END, unit[0].upper())
    assert page.line == stops[-1]


@pytest.mark.parametrize("rule", RULES)
def test_each_view_is_what_explain_and_the_export_say(cogspan, inspect, page, busy, tmp_path, rule):
    run = [busy, *settings(RULES[rule])]
    inspect(*run, "--time", 8)
    events = traced(cogspan, *run, "--time", 8)
    # Explain judges the productions after the instant, and the page at its conflict resolution.
    ends = {event["time"]: event["event"] for event in events}
    times = [time for time, last in ends.items() if last in ("conflict-resolution", "production-selected")]
    assert len(times) > 40
    for time in times[4::9]:
        explained = cogspan("explain", *run, "--at", time, "--candidates", 10).stdout
        page.go(f"time={time}")
        assert_instant_agrees(page, explained)
        page.go(f"time={time}&view=retrieval")
        assert_retrieval_agrees(page, explained)

        cogspan("run", *run, "--time", time, "--trace", "none", "--associations", tmp_path / "links.csv")
        rows = list(csv.DictReader((tmp_path / "links.csv").read_text().splitlines()))
        links = {
            f"{row['source']}{row['buffer'] and ' in '}{row['buffer']} to {row['target']}": float(
                row["strength"]
            )
            for row in rows
        }
        page.go(f"time={time}&view=links")
        assert page.text("#links h2").startswith(f"{len(links):,} link")
        shown = dict(title.rsplit(": ", 1) for title in page.titles("#matrix button"))
        assert len(shown) >= min(len(links), 10)
        assert {name: float(strength) for name, strength in shown.items()} == pytest.approx(
            {name: links[name] for name in shown}, abs=0.00051
        )
    assert links


@pytest.mark.parametrize("rule", ["fading", "bayesian"])
def test_a_links_history_has_the_request_that_taught_it(cogspan, inspect, page, busy, rule):
    run = [busy, *settings(RULES[rule])]
    time = [
        event["time"] for event in traced(cogspan, *run, "--time", 6) if event["event"] == "retrieved-chunk"
    ][-1]
    lesson = section(cogspan("explain", *run, "--at", time).stdout, r"Learning from the \+retrieval>")
    source, buffer, target, before, after = re.match(
        r"(\S+)(?: in (\S+))? to (\S+): from (\S+) to (\S+)", lesson[2]
    ).groups("")
    inspect(*run, "--time", 8, address=f"#view=links&time={time}&link={buffer}%09{source}%09{target}")
    (row,) = [row for row in page.table("#history") if row[0] == f"{time:.3f} s"]
    assert row[1].startswith("+retrieval> cue ")
    assert [row[2], row[-1]] == [before, after]
    assert page.text("#history output") == after


def test_the_flow_counts_the_traces_firings(cogspan, inspect, page, busy):
    inspect(busy, "--time", 8, address="#view=flow")
    fired = [
        event["detail"]
        for event in traced(cogspan, busy, "--time", 8)
        if event["event"] == "production-fired"
    ]
    pairs = list(zip(fired, fired[1:], strict=False))
    assert {(first, then): int(count) for first, then, count, _ in page.table("#pairs")} == {
        pair: pairs.count(pair) for pair in pairs
    }
    assert page.texts("#unfired li") == []

    inspect(busy, "--time", 0.5, address="#view=flow")
    assert "FORGET" in page.texts("#unfired li")
    page.click(f"#unfired li:nth-child({page.texts('#unfired li').index('FORGET') + 1}) button")
    assert "?retrieval> buffer wants failure" in page.text("#record")
    resolutions = [
        event for event in traced(cogspan, busy, "--time", 0.5) if event["event"] == "conflict-resolution"
    ]
    assert sum(int(row[0]) for row in page.table("#record")) == len(resolutions)


def test_a_window_shows_the_same_as_the_whole(cogspan, inspect, page, busy):
    run = [busy, *settings(RULES["fading"])]
    time = [
        event["time"] for event in traced(cogspan, *run, "--time", 6) if event["event"] == "start-retrieval"
    ][-1]

    def views(*window):
        inspect(*run, *window)
        shown = []
        for view, selector in [("instant", "#mismatches"), ("retrieval", "#candidates")]:
            page.go(f"view={view}&time={time}")
            shown.append(page.table(selector))
        page.go(f"view=links&time={time}&filter=elm")
        return [*shown, sorted(page.titles("#matrix button"))]

    whole = views("--time", 8)
    assert all(whole)
    assert views("--from", 4, "--to", 7) == whole
    page.press(Keys.HOME)
    assert 3.5 < page.line[0] < 4
    page.press(Keys.END)
    assert page.line[0] == 7


def test_links_that_were_not_read_at_an_event_say_when_they_were(cogspan, inspect, page, model, tmp_path):
    facts = " ".join(f"(f{n} this k{n} next k{(n + 1) % 2000})" for n in range(2000))
    path = model(f"""(sgp :esc t :lf 0 :rt -99 :association bayesian :ga 1) (chunk-type fact this next)
        (add-dm {facts}) (goal-focus (this k0))
        (p ask =goal> this =k ?retrieval> buffer empty ==> +retrieval> this =k)
        (p go =goal> =retrieval> next =k ==> =goal> this =k)""")
    inspect(path, "--time", 10, address="#view=links&time=1")
    assert page.texts(".notice") == []
    page.go("view=links&time=9")
    stale = page.titles("#matrix button")
    assert float(page.text(".notice button")[:-2]) <= 9
    page.click(".notice button")
    assert page.texts(".notice") == []
    assert len(set(stale) & set(page.titles("#matrix button"))) > 10
    page.press(Keys.END)
    assert page.texts(".notice") == []
