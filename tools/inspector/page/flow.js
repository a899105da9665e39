import { arrowhead } from "./chart.js";
import { groupBy, numbersFrom } from "./data.js";
import {
  countCell,
  counted,
  html,
  leftOut,
  link,
  panel,
  remark,
  shortened,
  sideBySide,
  svg,
  tableOf,
  tableRow,
} from "./dom.js";
import { productionLink } from "./productions.js";
import { neighbour } from "./search.js";

/** @typedef {{first: string, second: string, steps: number[]}} Succession */

const mostInFlow = 100;

/**
 * Each production's firings, and each pair that fired in a row with no reset between.
 * @param {import("./run.js").Run} run
 */
function countFirings(run) {
  const [names, steps] = [run.firings.column("production"), run.firings.column("step")];
  const rows = numbersFrom(0, names.length);
  const following = rows.filter((row) => steps[row - 1] >= run.life(steps[row]).first);
  /** @type {Succession[]} */
  const pairs = [...groupBy(following, (row) => `${names[row - 1]}\n${names[row]}`).values()]
    .map((alike) => ({
      first: names[alike[0] - 1],
      second: names[alike[0]],
      steps: alike.map((row) => steps[row]),
    }))
    .sort((a, b) => b.steps.length - a.steps.length);
  return { fired: groupBy(rows, (row) => names[row]), pairs };
}

/** @type {ReturnType<typeof countFirings>|undefined} */
let firingsOfRun;

/**
 * Productions stand in the order of their first firings. Arcs go down on the right, and up on the left.
 * @param {import("./place.js").Inspector} inspector @param {Map<string, number[]>} fired @param {Succession[]} pairs
 */
function flowDiagram(inspector, fired, pairs) {
  const { run } = inspector;
  const current = run.firings.column("production")[run.current(run.firings, inspector.step)];
  const involved = new Set(pairs.flatMap(({ first, second }) => [first, second]));
  const names = [...fired.keys()]
    .filter((name) => involved.has(name) || fired.size === 1)
    .slice(0, mostInFlow);
  const [pitch, left, right] = [22, 130, 350];
  const y = (/** @type {string} */ name) => pitch * (names.indexOf(name) + 0.5);
  const arc = (/** @type {Succession} */ { first, second, steps }) => {
    const goesOn = y(second) > y(first);
    const reach = Math.min(165, 22 + 9 * Math.sqrt(Math.abs(y(second) - y(first)))) * (goesOn ? 1 : -1);
    const [x, from, to] = [
      goesOn ? right : left,
      y(first) + (goesOn ? 3 : -4),
      y(second) + (goesOn ? -3 : 4),
    ];
    const attributes = {
      d: `M${x} ${from}C${x + reach} ${from} ${x + reach} ${to} ${x} ${to}`,
      "marker-end": "url(#next)",
    };
    return svg(
      "g",
      { class: first === current ? "current" : "" },
      svg("title", {}, `${first} then ${second}: ${counted(steps.length, "time")}`),
      svg("path", {
        ...attributes,
        class: "edge",
        "stroke-width": 0.8 + 3 * Math.sqrt(steps.length / pairs[0].steps.length),
      }),
      (names.length <= 15 || first === current) &&
        svg(
          "text",
          { x: x + reach * 0.75 + (goesOn ? 4 : -4), y: (from + to) / 2 + 4, class: goesOn ? "" : "end" },
          counted(steps.length),
        ),
    );
  };
  const box = (/** @type {string} */ name) =>
    svg(
      "g",
      {
        class: `box ${name === current ? "current" : ""}`,
        onclick: () =>
          goToNext(
            inspector,
            (fired.get(name) ?? []).map((row) => run.firings.column("step")[row]),
          ),
      },
      svg("title", {}, name),
      svg("rect", { x: left, y: y(name) - 9, width: right - left, height: 18, rx: 3 }),
      svg("text", { x: left + 5, y: y(name) + 4 }, name === current && "▸ ", shortened(name, 23)),
      svg("text", { x: right - 5, y: y(name) + 4, class: "end" }, counted(fired.get(name)?.length ?? 0)),
    );
  return svg(
    "svg",
    {
      viewBox: `-20 0 540 ${pitch * names.length}`,
      width: 540,
      role: "img",
      "aria-label": "Which productions follow which",
    },
    arrowhead("next", 8, 9),
    pairs
      .filter(({ first, second }) => names.includes(first) && names.includes(second))
      .slice(0, 3 * mostInFlow)
      .map(arc),
    names.map(box),
  );
}

/** @param {import("./place.js").Inspector} inspector @param {number[]} steps */
function goToNext(inspector, steps) {
  inspector.go({ event: neighbour(steps, inspector.step, 1) ?? steps[0] });
}

/** @param {import("./place.js").Inspector} inspector */
export function flowView(inspector) {
  firingsOfRun ??= countFirings(inspector.run);
  const { fired } = firingsOfRun;
  const passes = inspector.filterTest();
  const pairs = firingsOfRun.pairs.filter(({ first, second }) => passes(first, second));
  const idle = inspector.run.definitions.names.filter((name) => !fired.has(name) && passes(name));
  const rows = pairs
    .slice(0, mostInFlow)
    .map(({ first, second, steps }) =>
      tableRow([
        productionLink(inspector, first),
        productionLink(inspector, second),
        countCell(steps.length),
        link("next", () => goToNext(inspector, steps)),
      ]),
    );
  const unfired = idle.slice(0, mostInFlow).map((name) => html("li", {}, productionLink(inspector, name)));
  return [
    sideBySide(
      panel(
        "flow",
        ["Which follows which ", inspector.filterBox("Filter by production")],
        fired.size > 0 ? flowDiagram(inspector, fired, pairs) : remark("Nothing fired."),
        fired.size > mostInFlow && leftOut(fired.size, mostInFlow, "production"),
      ),
      [
        panel(
          "unfired",
          ["Never fired in this recording ", html("small", {}, "choose one to see what stopped it")],
          idle.length > 0 ? html("ul", {}, unfired) : remark("There is none."),
          leftOut(idle.length, unfired.length, "production"),
        ),
        panel(
          "pairs",
          "One after another",
          tableOf(["First", "Then", "Times", ""], rows),
          leftOut(pairs.length, rows.length, "pair"),
        ),
      ],
    ),
  ];
}
