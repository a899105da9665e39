import { clamped } from "./data.js";
import { fixed, svg } from "./dom.js";

/** @typedef {{points: [number, number][], style?: string}} Curve */

/**
 * An interval of 1, 2 or 5 times a power of ten, and the places that it needs.
 * @param {number} rough
 */
export function roundTicks(rough, least = 0) {
  const wanted = Math.max(rough, least, 1e-9);
  const power = 10 ** Math.floor(Math.log10(wanted));
  const interval = power * ([1, 2, 5].find((times) => times * power >= wanted) ?? 10);
  return { interval, places: -Math.floor(Math.log10(interval) + 1e-9) };
}

/**
 * Round values within a range, with their labels.
 * @param {number} low @param {number} high @param {number} most
 */
export function ticksWithin(low, high, most) {
  const { interval, places } = roundTicks((high - low) / most);
  const ticks = [];
  for (let n = Math.ceil(low / interval); n * interval <= high && ticks.length <= most; n++)
    ticks.push({ value: n * interval, label: fixed(n * interval, Math.max(0, places)) });
  return ticks;
}

/**
 * The least and greatest finite values, which include 0 and differ.
 * @param {number[]} values
 */
export function extent(values) {
  const finite = values.filter(Number.isFinite);
  const low = finite.reduce((a, b) => Math.min(a, b), 0);
  const high = finite.reduce((a, b) => Math.max(a, b), 0);
  return [low, high > low ? high : low + 1];
}

/**
 * Curves over time, in milliseconds on the page's axis. A click goes to that time.
 * @param {import("./place.js").Inspector} inspector
 * @param {{label: string, from: number, to: number, curves: Curve[], dots?: [number, number][],
 *   range?: number[], width?: number, height?: number, hasAxis?: boolean}} chart
 */
export function timeChart(inspector, chart) {
  const { label, from, to, curves, dots = [], width = 460, height = 110, hasAxis = true } = chart;
  const { run } = inspector;
  const [low, high] =
    chart.range ?? extent(curves.flatMap((curve) => curve.points.map(([, value]) => value)));
  const [left, right, top] = [36, width - 20, 6];
  const x = (/** @type {number} */ time) =>
    left + ((clamped(time, from, to) - from) / (to - from)) * (right - left);
  const y = (/** @type {number} */ value) => top + ((high - value) / (high - low)) * height;
  const path = (/** @type {Curve} */ { points, style = "" }) =>
    svg("polyline", {
      class: `curve ${style}`,
      points: points.map(([t, v]) => `${x(t).toFixed(1)},${y(v).toFixed(1)}`).join(" "),
    });

  const { first, last, offset } = run.life(inspector.step);
  const end = last === run.last ? to : Math.min(to, run.times[last]);
  const times = ticksWithin(
    (Math.max(from, run.times[first]) - offset) / 1000,
    (end - offset) / 1000,
    (x(end) - x(run.times[first])) / 70 + 1,
  );
  const now = run.times[inspector.step];
  const onclick = (/** @type {MouseEvent} */ event) => {
    const box = drawing.getBoundingClientRect();
    const share = (((event.clientX - box.left) / box.width) * width - left) / (right - left);
    inspector.go({ event: run.stepAt(from + share * (to - from)) });
  };
  const viewBox = `0 0 ${width} ${top + height + (hasAxis ? 20 : 5)}`;
  const drawing = svg(
    "svg",
    { class: "chart", viewBox, width, role: "img", "aria-label": label, onclick },
    ticksWithin(low, high, Math.max(1, height / 28)).flatMap((tick) => [
      svg("path", { class: tick.value === 0 ? "zero" : "grid", d: `M${left} ${y(tick.value)}H${right}` }),
      svg("text", { x: left - 4, y: y(tick.value) + 4, class: "end" }, tick.label),
    ]),
    times.flatMap((tick) => [
      svg("path", { class: "grid", d: `M${x(tick.value * 1000 + offset)} ${top}v${height}` }),
      hasAxis &&
        svg(
          "text",
          { x: x(tick.value * 1000 + offset), y: top + height + 15, class: "middle" },
          `${tick.label} s`,
        ),
    ]),
    curves.map(path),
    dots.map(([time, value]) => svg("circle", { class: "dot", cx: x(time), cy: y(value), r: 2.5 })),
    now >= from && now <= to && svg("path", { class: "now", d: `M${x(now)} 0v${top + height + 4}` }),
  );
  return drawing;
}

/**
 * The end of an edge, in a box of 10 by 10 of which `refX` lies on the edge's last point.
 * @param {string} id which is its class too @param {number} size @param {number} refX
 */
export function arrowhead(id, size, refX, d = "M0 0L10 5L0 10z") {
  const frame = { viewBox: "0 0 10 10", refX, refY: 5, markerWidth: size, markerHeight: size };
  return svg(
    "marker",
    { id, class: id, ...frame, markerUnits: "userSpaceOnUse", orient: "auto" },
    svg("path", { d }),
  );
}
