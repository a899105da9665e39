import { timeChart } from "./chart.js";
import { groupBy, numbersFrom, thinned } from "./data.js";
import { countCell, counted, fixed, html, leftOut, link, panel, remark, tableOf, tableRow } from "./dom.js";

/** @typedef {import("./place.js").Inspector} Inspector */

const mostVerdicts = 100;

/**
 * A production's name, which leads to its text and its record.
 * @param {Inspector} inspector @param {string} production
 */
export function productionLink(inspector, production) {
  return link(production, () => inspector.go({ view: "instant", production }), { class: "link production" });
}

/** @param {import("./run.js").Run} run @param {string} name @param {number} step */
function definitionOf({ definitions }, name, step) {
  const track = definitions.named(name);
  const written =
    definitions.value(track, step) ?? (track >= 0 && definitions.changes.row(definitions.history(track)[0]));
  if (!written) return [remark("The recording has no such production.")];
  const indent = Math.min(
    ...written.text
      .split("\n")
      .filter((line) => line.trim())
      .map((line) => line.search(/\S/)),
  );
  const lines = written.text
    .trimEnd()
    .split("\n")
    .map((line) => line.slice(indent));
  return [html("pre", {}, lines.join("\n")), written.origin && remark(written.origin)];
}

/** @param {import("./run.js").Run} run @param {{wanted: string, finding: number}} verdict @param {number} step */
function verdictText(run, { wanted, finding }, step) {
  const found = Number.isNaN(finding) ? null : run.findings.value(finding, step);
  return wanted === "" ? "it matches" : found ? `${wanted}, but ${found.found}` : wanted;
}

/**
 * What stopped a production, over the whole recording.
 * @param {Inspector} inspector @param {string} name
 */
function recordOf(inspector, name) {
  const { verdicts, conflicts } = inspector.run;
  const track = verdicts.named(name);
  const changes = track < 0 ? [] : verdicts.history(track);
  const stretches = changes.flatMap((row, i) => {
    const end = verdicts.times[changes[i + 1]] ?? Infinity;
    const count = conflicts.latest(end - 1) - conflicts.latest(verdicts.times[row] - 1);
    return verdicts.marks[row] === null ? [] : { row, count };
  });
  const reasons = [...groupBy(stretches, ({ row }) => verdicts.changes.column("wanted")[row]).values()]
    .map((alike) => ({
      ...verdicts.changes.row(alike[0].row),
      count: alike.reduce((sum, each) => sum + each.count, 0),
    }))
    .sort((a, b) => b.count - a.count)
    .slice(0, 12);
  const rows = reasons.map((reason) =>
    tableRow([
      countCell(reason.count),
      inspector.timeLink(reason.at),
      verdictText(inspector.run, reason, reason.at),
    ]),
  );
  return tableOf(["Times", "First at", "Its verdict then"], rows, { id: "record" });
}

/**
 * Its utility whenever it matched, if that ever changed.
 * @param {Inspector} inspector @param {string} name
 */
function utilityChart(inspector, name) {
  const { run, place } = inspector;
  const [names, utilities] = [run.contenders.column("production"), run.contenders.column("utility")];
  const first = Math.max(0, run.conflicts.latest(run.stepAt(place.from - 1)));
  /** @type {[number, number][]} */
  const points = [];
  for (const conflict of numbersFrom(first, run.conflicts.latest(run.stepAt(place.to)) + 1))
    for (const row of run.conflicts.children(conflict, "contenders"))
      if (names[row] === name)
        points.push([run.times[run.conflicts.column("step")[conflict]], utilities[row]]);
  if (points.every(([, utility]) => utility === points[0][1])) return null;
  const label = "Its utility, whenever it contended";
  const curves = [{ points: thinned(points, 1000) }];
  return html(
    "figure",
    {},
    html("figcaption", {}, label),
    timeChart(inspector, {
      label,
      from: place.from,
      to: place.to,
      curves,
      dots: points.length <= 100 ? points : [],
      height: 60,
    }),
  );
}

/** @param {Inspector} inspector */
function chosenPanel(inspector) {
  const { production } = inspector.place;
  const close = inspector.closer({ production: "" });
  return panel(
    "chosen",
    [production, " over the whole recording ", close],
    recordOf(inspector, production),
    utilityChart(inspector, production),
    definitionOf(inspector.run, production, inspector.step),
  );
}

/**
 * The production that was selected, or else the last to fire.
 * @param {Inspector} inspector @param {number} conflict
 */
function firingPanel(inspector, conflict) {
  const { run, step } = inspector;
  const { selected, step: resolved } = run.conflicts.row(conflict);
  const row = run.current(run.firings, step);
  const firing = row < 0 ? null : run.firings.row(row);
  if (selected && !(firing && firing.step > resolved))
    return panel(
      "firing",
      [productionLink(inspector, selected), " is selected, and fires next"],
      definitionOf(run, selected, step),
    );
  if (!firing) return null;
  const heading = [
    productionLink(inspector, firing.production),
    selected ? " fired at " : " was the last to fire, at ",
    inspector.timeLink(firing.step),
  ];
  const [text, ...origin] = definitionOf(run, firing.production, firing.step);
  return panel("firing", heading, text, html("p", { class: "bindings" }, firing.bindings.trim()), origin);
}

/**
 * What the utilities alone do not tell, if anything.
 * @param {{selected: string, threshold: number, random_ties: number}} resolution
 * @param {{production: string, total: number}[]} leaders
 */
function conflictOutcome({ selected, threshold, random_ties }, leaders) {
  if (leaders.length === 0) return "No production matched.";
  if (!selected && leaders[0].total < threshold) return `None reached :ut ${fixed(threshold)}.`;
  if (!selected) return ":conflict-set-hook put off the selection.";
  if (!leaders.some((each) => each.production === selected)) return ":conflict-set-hook made the choice.";
  if (leaders.length === 1) return "";
  return random_ties
    ? "Chance settled the tie, since :er is t."
    : "The last one defined wins a tie, since :er is nil.";
}

/** @param {Inspector} inspector @param {number} conflict */
function conflictPanel(inspector, conflict) {
  const { run } = inspector;
  const resolution = run.conflicts.row(conflict);
  const { step, selected, has_offsets, matched } = resolution;
  const contenders = run.conflicts.children(conflict, "contenders").map((row) => run.contenders.row(row));
  const rows = contenders.map(({ production, utility, noise, total }) =>
    tableRow([
      [productionLink(inspector, production), production === selected && " ✓"],
      utility,
      noise,
      total,
    ]),
  );
  const outcome = conflictOutcome(
    resolution,
    contenders.filter((each) => each.leads),
  );
  const noiseHeading = has_offsets ? "Noise and offsets" : "Noise";
  return panel(
    "conflict",
    ["Conflict resolution at ", inspector.timeLink(step)],
    rows.length > 0 && tableOf(["Matched", "Utility", noiseHeading, "Total"], rows),
    matched > rows.length &&
      remark(`Another ${counted(matched - rows.length)} matched, with no higher totals.`),
    outcome && remark(outcome),
  );
}

/**
 * Those that failed where few others did stand first, since they came nearest.
 * @param {Inspector} inspector @param {number} step
 */
function mismatchPanel(inspector, step) {
  const { run } = inspector;
  const passes = inspector.filterTest();
  const failing = run.verdicts.ids.flatMap((id) => {
    const verdict = run.verdicts.value(id, step);
    return verdict?.wanted ? { name: run.verdicts.names[id], verdict } : [];
  });
  const ordered = [...groupBy(failing, ({ verdict }) => verdict.finding).values()]
    .sort((a, b) => a.length - b.length)
    .flat()
    .filter(({ name, verdict }) => passes(name, verdict.wanted));
  const rows = ordered
    .slice(0, mostVerdicts)
    .map(({ name, verdict }) => tableRow([productionLink(inspector, name), verdictText(run, verdict, step)]));
  const isAlone = run.conflicts.column("contenders")[run.conflicts.latest(step)] === 0;
  return failing.length === 0
    ? null
    : panel(
        "mismatches",
        [
          isAlone ? "Why none matched " : "Why the others did not match ",
          failing.length > 10 && inspector.filterBox("Filter"),
        ],
        tableOf([], rows),
        leftOut(ordered.length, rows.length, "production"),
      );
}

/** @param {Inspector} inspector */
export function productionPanels(inspector) {
  const { run, step, place } = inspector;
  const conflict = run.current(run.conflicts, step);
  const chosen = place.production && chosenPanel(inspector);
  if (conflict < 0)
    return [
      chosen,
      panel("conflict", "Productions", remark("None has been tried yet. Press P for the first that fires.")),
    ];
  const panels = [
    firingPanel(inspector, conflict),
    conflictPanel(inspector, conflict),
    mismatchPanel(inspector, run.conflicts.column("step")[conflict]),
  ];
  // Where nothing was selected, the reasons matter more than the last firing.
  return [chosen, ...(run.conflicts.column("selected")[conflict] ? panels : [...panels.slice(1), panels[0]])];
}
