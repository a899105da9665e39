import { extent, timeChart } from "./chart.js";
import { fixed, html, leftOut, panel, remark, tableOf, tableRow } from "./dom.js";

const mostElements = 16;
const widestStretch = 20_000;

/**
 * The attention network's elements over the timeline's range, or the part of it around this step.
 * @param {import("./place.js").Inspector} inspector
 */
export function networkView(inspector) {
  const { run, place } = inspector;
  const { elements } = run;
  const now = run.times[inspector.step];
  const isWide = place.to - place.from > widestStretch;
  const from = isWide
    ? Math.max(
        place.from,
        Math.min((Math.floor((4 * now) / widestStretch) - 1) * (widestStretch / 4), place.to - widestStretch),
      )
    : place.from;
  const to = isWide ? from + widestStretch : place.to;

  const passes = inspector.filterTest();
  const [excitation, attention] = [
    elements.changes.column("excitation"),
    elements.changes.column("attention"),
  ];
  const active = elements.ids
    .filter((id) => passes(elements.names[id]))
    .map((id) => ({ id, rows: elements.history(id, from, to) }))
    .filter(({ rows }) => rows.some((row) => elements.marks[row] !== null))
    .map((each) => ({
      ...each,
      onset: elements.times[each.rows.find((row) => elements.marks[row] !== null) ?? 0],
    }));
  // Those that are active now come first, and then those that begin nearest to now.
  const remoteness = (/** @type {typeof active[0]} */ { id, onset }) =>
    elements.holding(id, now) >= 0 ? 0 : Math.abs(onset - now);
  const shown = active
    .sort((a, b) => remoteness(a) - remoteness(b))
    .slice(0, mostElements)
    .sort((a, b) => a.onset - b.onset || a.id - b.id);
  const range = extent([
    1,
    ...shown.flatMap(({ rows }) => rows.flatMap((row) => [excitation[row], attention[row]])),
  ]);

  /**
   * A value holds until the next change.
   * @param {number[]} rows @param {number[]} values @returns {[number, number][]}
   */
  const stairs = (rows, values) => [
    [Math.max(from, elements.times[rows[0]]), 0],
    ...rows.flatMap((row, i) =>
      [elements.times[row], elements.times[rows[i + 1]] ?? to].map(
        (time) => /** @type {[number, number]} */ ([time, values[row] || 0]),
      ),
    ),
    [to, 0],
  ];
  const lines = shown.map(({ id, rows }, i) => {
    const name = elements.names[id];
    const curves = [
      { points: stairs(rows, excitation), style: "area" },
      { points: stairs(rows, attention).slice(0, -1), style: "dashed" },
    ];
    const chart = timeChart(inspector, {
      label: name,
      from,
      to,
      curves,
      range,
      width: 620,
      height: 26,
      hasAxis: i === 0 || i === shown.length - 1,
    });
    const value = elements.value(id, now);
    const cells = [value?.excitation, value?.attention].map((each) =>
      html("td", { class: "number" }, fixed(each ?? 0, 2)),
    );
    return tableRow([html("span", { title: run.slotsOf(name, inspector.step) }, name), ...cells, chart]);
  });
  const heading = [
    "The network's elements ",
    html("small", {}, "excitation is shaded, and attention is dashed"),
    " ",
    inspector.filterBox("Filter by chunk"),
  ];
  const table =
    lines.length > 0
      ? tableOf(["Element", "Excitation", "Attention", ""], lines)
      : remark("None is active in this stretch of time.");
  return [panel("network", heading, table, leftOut(active.length, lines.length, "active element"))];
}
