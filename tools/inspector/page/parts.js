import { groupBy, numbersFrom } from "./data.js";
import { counted, html, link, panel, remark, tableOf, tableRow } from "./dom.js";

const mostParts = 30;

/**
 * The responses that were traced back to a retrieval, each with what is known of the connection.
 * @param {import("./run.js").Run} run @param {number} step at which it started
 */
export function marksCausedBy(run, step) {
  const row = run.parts.latest(step);
  if (row < 0) return [];
  const { kind, number } = run.parts.row(row);
  const marks = run.parts
    .children(row, "marks")
    .map((each, i) => ({ ...run.marks.row(each), position: i + 1 }))
    .filter((mark) => mark.cause === step);
  const missed = marks.filter((mark) => mark.basis === "failed").map((mark) => `“${mark.due}”`);
  return marks.map((mark) => {
    const { due, given, error, position, basis } = mark;
    const response = `response ${position} in ${kind} ${number}`;
    const verdict = error ? `${due ? `, where “${due}” was due` : ""} (${error})` : "";
    const outcome = `That was ${given ? `“${given}”` : "a pass"}${verdict}.`;
    /** @type {Record<string, string>} */
    const sentences = {
      brought: `This retrieval brought ${response}. ${outcome}`,
      led: `The next retrieval looked up this one's result, and so brought ${response}. ${outcome}`,
      preceded: `This is the last search of memory before ${response}, and did not bring it. ${outcome}`,
      failed: `This was the last retrieval to fail, and ${kind} ${number} ended without ${missed.join(", ")} (omission).`,
    };
    return { ...mark, sentence: sentences[basis] };
  });
}

/** @param {import("./place.js").Inspector} inspector @param {number} row @param {number} part */
function markButton(inspector, row, part) {
  const { run } = inspector;
  const { due, given, error, step, cause, basis } = run.marks.row(row);
  const { step: start, end } = run.parts.row(part);
  const hasCause = !Number.isNaN(cause);
  const event = hasCause ? cause : Number.isNaN(step) ? end : step;
  const onclick = () =>
    inspector.go({
      event,
      view: hasCause ? "retrieval" : "instant",
      from: run.times[start],
      to: run.times[end],
    });
  const title = hasCause
    ? "Go to the retrieval behind this"
    : basis === "outside"
      ? "This lies outside the recording's window of time"
      : "No retrieval was found for this; go to where it happened";
  return html(
    "button",
    {
      type: "button",
      class: `mark ${error ? "error" : ""}`,
      "data-error": error || null,
      disabled: basis === "outside",
      title,
      onclick,
    },
    html("b", {}, given || "–"),
    html("small", {}, error ? `✗ ${error}` : due ? "✓" : "\u00a0"),
    html("small", {}, error && due ? `${due} was due` : "\u00a0"),
  );
}

/**
 * An experiment's lists or trials, with each response.
 * @param {import("./place.js").Inspector} inspector
 */
export function partsView(inspector) {
  const { run, step, place } = inspector;
  const [errors, givens] = [run.marks.column("error"), run.parts.column("given")];
  const passes = inspector.filterTest();
  const all = numbersFrom(0, run.parts.length).filter(
    (row) =>
      !place.filter || passes(givens[row], ...run.parts.children(row, "marks").map((mark) => errors[mark])),
  );
  const current = run.parts.latest(step);
  const reached = all.filter((row) => row <= current).length - 1;
  const first = Math.floor(Math.max(reached, 0) / mostParts) * mostParts;
  const rows = all.slice(first, first + mostParts).map((row) => {
    const { step: start, end, number, given, answered } = run.parts.row(row);
    const open = () => inspector.go({ event: start, from: run.times[start], to: run.times[end] });
    const marks = run.parts.children(row, "marks").map((mark) => markButton(inspector, mark, row));
    const name = [row === current && "▸ ", link(String(number), open, { title: "Fit the timeline to it" })];
    return tableRow([name, given, html("td", { title: answered }, marks)], { "data-part": number });
  });
  const { kind } = run.parts.row(0);
  const tallies = [...groupBy(errors.filter(Boolean), (error) => error)].map(([error, alike]) =>
    link(
      `${error}: ${counted(alike.length)}`,
      () => inspector.go({ filter: place.filter === error ? "" : error }),
      { class: "link tally" },
    ),
  );
  const turn = (/** @type {string} */ label, /** @type {number|undefined} */ row) =>
    row !== undefined &&
    link(label, () => inspector.go({ event: run.parts.row(row).step }), { class: "link tally" });
  return [
    panel(
      "parts",
      [
        `${counted(run.parts.length, kind)} `,
        html(
          "small",
          {},
          `choose a response to see ${run.retrievals.length > 0 ? "the retrieval behind it" : "its instant"}`,
        ),
        " ",
        inspector.filterBox("Filter by item or error"),
      ],
      remark(
        tallies.length > 0 ? tallies : html("span", { class: "tally" }, "There were no errors."),
        turn("◀ earlier", all[first - mostParts]),
        turn("later ▶", all[first + mostParts]),
      ),
      tableOf([kind[0].toUpperCase() + kind.slice(1), "Given", "Responses"], rows),
    ),
  ];
}
