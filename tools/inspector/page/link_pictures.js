import { arrowhead } from "./chart.js";
import { clamped } from "./data.js";
import { byId, fixed, html, shortened, svg, tableOf } from "./dom.js";

/** @typedef {import("./link_strengths.js").Link & {strength: number, isTaught: boolean}} Shown */

/** @param {{source: string, buffer: string}} each */
export function sourceText({ source, buffer }) {
  return buffer ? `${source} in ${buffer}` : source;
}

/** @param {Shown} each */
function linkTitle(each) {
  return `${sourceText(each)} to ${each.target}: ${fixed(each.strength)}`;
}

/**
 * Up to `most[i]` names on side i, from the first links that fit. They keep their order from step to step.
 * @param {Shown[]} links @param {((each: Shown) => string[])[]} sides @param {number[]} most
 */
function namesAmong(links, sides, most) {
  const chosen = sides.map(() => new Set());
  for (const each of links) {
    const fits = sides.every(
      (side, i) =>
        chosen[i].size + new Set(side(each).filter((name) => !chosen[i].has(name))).size <= most[i],
    );
    for (const [i, side] of fits ? sides.entries() : []) for (const name of side(each)) chosen[i].add(name);
  }
  const oldestFirst = [...links].sort((a, b) => a.order - b.order);
  return sides.map((side, i) =>
    [...new Set(oldestFirst.flatMap(side))].filter((name) => chosen[i].has(name)),
  );
}

/**
 * @param {import("./place.js").Inspector} inspector @param {Shown[]} links the most wanted first
 * @param {(source: Shown, target: string) => Shown|null} between @param {string} chosen
 */
export function linkMatrix(inspector, links, between, chosen) {
  // As many columns as fit beside the longest name, in half the view.
  const longest = Math.max(
    ...links.map((each) => Math.min(each.source.length, 22) + 0.8 * each.buffer.length),
  );
  const columns = clamped(Math.floor((byId("view").clientWidth / 2 - 30 - 7 * longest) / 27), 6, 24);
  const [sources, targets] = namesAmong(
    links,
    [(each) => [sourceText(each)], (each) => [each.target]],
    [14, columns],
  );
  const strongest = Math.max(...links.map((each) => Math.abs(each.strength)), 1e-9);
  const slots = (/** @type {string} */ name) => `${name}  ${inspector.run.slotsOf(name, inspector.step)}`;
  const cell = (/** @type {Shown|null} */ each) =>
    html(
      "td",
      {},
      each &&
        html(
          "button",
          {
            type: "button",
            class: `${each.strength < 0 ? "negative" : "positive"} ${each.isTaught ? "taught" : ""}`,
            style: `--depth: ${Math.round(55 * Math.sqrt(Math.min(1, Math.abs(each.strength) / strongest)))}%`,
            title: linkTitle(each),
            "aria-pressed": String(each.key === chosen),
            onclick: () => inspector.go({ link: each.key }),
          },
          fixed(
            each.strength,
            Math.abs(each.strength) >= 10 ? 0 : targets.length > 9 && Math.abs(each.strength) >= 1 ? 1 : 2,
          ).replace(/^(-?)0\./, "$1."),
        ),
    );
  const buffers = new Set(links.map((each) => each.buffer));
  const rows = sources.flatMap((name) => {
    const source = links.find((each) => sourceText(each) === name);
    if (!source) return [];
    const heading = html(
      "th",
      { title: slots(source.source) },
      shortened(source.source, 22),
      buffers.size > 1 && html("small", {}, source.buffer),
    );
    return html(
      "tr",
      {},
      heading,
      targets.map((target) => cell(between(source, target))),
    );
  });
  const headings = targets.map((name) => html("span", { title: slots(name) }, shortened(name, 20)));
  return tableOf(["From ↓ to →", ...headings], rows, { id: "matrix" });
}

/**
 * The chunks stand in a ring.
 * @param {import("./place.js").Inspector} inspector @param {Shown[]} links @param {string} chosen
 */
export function linkGraph(inspector, links, chosen) {
  const [names] = namesAmong(links, [(each) => [each.source, each.target]], [16]);
  const edges = links
    .filter((each) => names.includes(each.source) && names.includes(each.target))
    .slice(0, 48);
  const strongest = Math.max(...edges.map((each) => Math.abs(each.strength)), 1e-9);
  const radius = 115;
  /** @param {string} name */
  const spot = (name, reach = radius, turn = 0) => {
    const angle = (2 * Math.PI * (names.indexOf(name) + 0.5)) / names.length + turn;
    return [reach * Math.sin(angle), -reach * Math.cos(angle)];
  };
  /** @param {Shown} each */
  const edge = (each) => {
    const [[x1, y1], [x2, y2]] = [spot(each.source), spot(each.target)];
    const bend = [(x1 + x2) * 0.35 + (y2 - y1) * 0.15, (y1 + y2) * 0.35 - (x2 - x1) * 0.15];
    const short = 7 / Math.hypot(x2 - bend[0], y2 - bend[1]);
    const d =
      each.source === each.target
        ? `M${x1} ${y1}C${spot(each.source, radius - 48, -0.33)} ${spot(each.source, radius - 48, 0.33)} ${spot(each.source, radius - 7, 0.03)}`
        : `M${x1} ${y1}Q${bend} ${x2 - (x2 - bend[0]) * short} ${y2 - (y2 - bend[1]) * short}`;
    const sign = each.strength < 0 ? "negative" : "positive";
    const attributes = {
      d,
      class: `edge ${sign} ${each.key === chosen ? "chosen" : ""}`,
      "marker-end": `url(#${sign})`,
    };
    const width = 0.6 + 3.4 * (Math.abs(each.strength) / strongest);
    return svg(
      "path",
      { ...attributes, "stroke-width": width, onclick: () => inspector.go({ link: each.key }) },
      svg("title", {}, linkTitle(each)),
    );
  };
  /** @param {string} name */
  const node = (name) => {
    const [[cx, cy], [x, y]] = [spot(name), spot(name, radius + 11)];
    const anchor = Math.abs(x) < 1 ? "middle" : x < 0 ? "end" : "";
    const title = svg("title", {}, `${name}  ${inspector.run.slotsOf(name, inspector.step)}`);
    return svg(
      "g",
      {},
      title,
      svg("circle", { class: "node", cx, cy, r: 4 }),
      svg("text", { x, y: y + 4, class: anchor }, shortened(name, 18)),
    );
  };
  return svg(
    "svg",
    {
      id: "graph",
      viewBox: "-250 -140 500 280",
      width: 500,
      role: "img",
      "aria-label": "The strongest links",
    },
    svg("defs", {}, arrowhead("positive", 11, 8), arrowhead("negative", 11, 8, "M7 0h3v10h-3z")),
    edges.reverse().map(edge),
    names.map(node),
  );
}
