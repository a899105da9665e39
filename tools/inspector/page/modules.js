// What the modules work out for themselves.
import { timeChart } from "./chart.js";
import { html, panel, remark } from "./dom.js";

/**
 * Each has a scale of its own, since the size of a region's response is a free parameter.
 * @param {import("./place.js").Inspector} inspector
 */
export function boldView(inspector) {
  const { run, place } = inspector;
  const { time, ...modules } = run.about.bold;
  const times = time.map((scan) => scan * 1000 + run.life(run.last).offset);
  const charts = Object.entries(modules)
    .filter(([, values]) => values.some(Boolean))
    .map(([label, values]) => {
      const points = values
        .map((value, i) => /** @type {[number, number]} */ ([times[i], value]))
        .filter(([at]) => at >= place.from && at <= place.to);
      return html(
        "figure",
        {},
        html("figcaption", {}, label),
        timeChart(inspector, { label, from: place.from, to: place.to, curves: [{ points }], height: 80 }),
      );
    });
  return [
    panel(
      "bold",
      ["The predicted BOLD response ", html("small", {}, "in arbitrary units, since the last reset")],
      charts,
    ),
  ];
}

/**
 * What blending, compilation and other modules say of themselves in `explain`.
 * @param {import("./place.js").Inspector} inspector
 */
export function modulesView({ run, step }) {
  const account = run.accounts.value(0, step);
  return [
    panel(
      "accounts",
      "What the modules say, as of the last instant that is over",
      account ? html("pre", {}, account.text) : remark("Nothing yet."),
    ),
  ];
}
