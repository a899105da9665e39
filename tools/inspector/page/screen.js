import { html, panel, svg } from "./dom.js";

/** @param {NonNullable<ReturnType<import("./run.js").Run["screen"]["value"]>>} item */
function screenItem({ kind, text, x, y, width, height, color, points }) {
  // ACT-R's names, such as dark-green, are mostly those of CSS. Nothing else may pass for a colour.
  const name = color.replace(/[^a-z]/g, "");
  const colour = CSS.supports("color", name) ? name : "black";
  /**
   * ACT-R's characters are 7/12 of their size wide.
   * @param {number} size @param {import("./dom.js").Attributes} style
   */
  const lines = (size, style, left = x, top = y) =>
    text.split("\n").map((line, i) =>
      svg(
        "text",
        {
          x: left,
          y: top + size * (i + 0.85),
          "font-size": size,
          textLength: [...line].length * Math.round((size * 7) / 12),
          ...style,
        },
        line,
      ),
    );
  const centred = (/** @type {number} */ left, /** @type {number} */ middle) =>
    lines(12, { "text-anchor": "middle" }, left, middle - 6 * text.split("\n").length);
  const drawn =
    kind === "text"
      ? lines(points, { fill: colour }, x + 1)
      : kind === "line"
        ? [svg("line", { x1: x, y1: y, x2: x + width, y2: y + height, stroke: colour, "stroke-width": 2 })]
        : kind === "feature"
          ? [svg("path", { d: `M${x - 4} ${y}h8M${x} ${y - 4}v8`, stroke: "black" }), ...centred(x, y + 12)]
          : [
              svg("rect", { x, y, width, height, rx: 3, stroke: colour, fill: colour, "fill-opacity": 0.2 }),
              ...centred(x + width / 2, y + height / 2),
            ];
  return svg("g", { class: "item" }, svg("title", {}, `${color} ${kind} at ${x}, ${y}`), drawn);
}

/**
 * Null if nothing was ever shown.
 * @param {import("./place.js").Inspector} inspector
 */
export function screenPanel({ run, step }) {
  const sight = run.sight.value(0, step);
  if (!sight || run.screen.ids.length === 0) return null;
  const items = run.screen.ids.flatMap((id) => run.screen.value(id, step) ?? []);
  const attends = !Number.isNaN(sight.x);
  // What lies outside the window is seen too.
  const places = [...items, ...(attends ? [sight] : [])];
  const [left, top] = [
    Math.min(0, ...places.map(({ x }) => x - 15)),
    Math.min(0, ...places.map(({ y }) => y - 15)),
  ];
  const right = Math.max(sight.width, ...places.map(({ x }) => x + 30));
  const bottom = Math.max(sight.height, ...places.map(({ y }) => y + 20));
  return panel(
    "screen",
    [
      "Screen ",
      html(
        "small",
        {},
        attends ? `the ring is attention, at ${sight.x}, ${sight.y}` : "attention is nowhere",
      ),
    ],
    svg(
      "svg",
      {
        viewBox: `${left} ${top} ${right - left} ${bottom - top}`,
        role: "img",
        "aria-label": items.map((item) => item.text).join(" "),
      },
      svg("rect", { class: "window", width: sight.width, height: sight.height }),
      items.map(screenItem),
      attends && svg("circle", { class: "attention", cx: sight.x, cy: sight.y, r: 13 }),
    ),
  );
}
