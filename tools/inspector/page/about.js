import { byId, counted, html, link, panel, remark, seconds, tableOf, tableRow } from "./dom.js";

const keyHelp = [
  ["→  ←", "The next or previous event"],
  ["P  Shift+P", "The next or previous production to fire"],
  ["R  Shift+R", "The next or previous retrieval"],
  ["/  N  Shift+N", "Search, and the next or previous match"],
  ["Home  End", "The first or last event"],
  ["+  −  0", "Zoom in, out, or to the whole run. The wheel zooms too, and dragging moves the timeline"],
  ["1 to 9", "The views"],
];

/** @param {import("./place.js").Inspector} inspector */
export function aboutView(inspector) {
  const { run } = inspector;
  const { description, warnings } = run.about;
  const traced = run.steps.column("role").filter((role) => role === "warning").length;
  const first = run.steps.column("role").indexOf("warning");
  const sizes = [
    counted(run.steps.length, "event"),
    counted(run.firings.length, "firing"),
    counted(run.retrievals.length, "retrieval"),
  ];
  const parameters = run.parameters.ids.flatMap((id) => {
    const held = run.parameters.value(id, inspector.step);
    return held
      ? html(
          "span",
          { class: "slot" },
          html("span", { class: "name" }, run.parameters.names[id]),
          " ",
          held.value,
        )
      : [];
  });
  const resets = run.lives.length > 1 ? `, with ${counted(run.lives.length - 1, "reset")} between` : "";
  return [
    panel(
      "about",
      "This run",
      html("p", {}, description),
      html(
        "p",
        {},
        `The page has ${sizes.join(", ")}, from ${seconds(run.clock(0))} to ${seconds(run.clock(run.last))}${resets}.`,
      ),
    ),
    warnings.length + traced > 0 &&
      panel(
        "warnings",
        "Warnings",
        html(
          "ul",
          {},
          warnings.map((warning) => html("li", {}, warning)),
        ),
        traced > 0 &&
          link(`Go to the first of ${counted(traced, "warning")} in the trace`, () =>
            inspector.go({ find: "warning", event: first, view: "instant" }),
          ),
      ),
    parameters.length > 0 &&
      panel(
        "parameters",
        "Parameters that differ from their defaults, at this event",
        html("p", {}, parameters),
      ),
    panel(
      "keys",
      "Keys",
      tableOf(
        [],
        keyHelp.map(([keys, effect]) => tableRow([html("kbd", {}, keys), effect])),
      ),
    ),
    remark(byId("maker").textContent),
  ];
}
