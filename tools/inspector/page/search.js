import { lastAtMost } from "./data.js";

/**
 * The steps that mention the words: in the trace, in a request, among candidates, as a kind of error, or in
 * what a buffer has just got.
 * A whole name wins over parts of others, so that "one" does not find "none".
 * @param {import("./run.js").Run} run @param {string} words
 */
export function findSteps(run, words) {
  const plain = (/** @type {string} */ text) => text.toLowerCase().replaceAll('"', "").replace(/\s+/g, " ");
  const sought = plain(words).trim();
  if (!sought) return [];
  const holding = run.texts.filter((text) => plain(text).includes(sought));
  const whole = holding.filter((text) => ` ${plain(text)} `.includes(` ${sought} `));
  const isFailure = /^fail(ed|ures?)?$/.test(sought);
  const texts = new Set(isFailure ? ["failure"] : whole.length > 0 ? whole : holding);

  const isFound = new Uint8Array(run.steps.length);
  /** @param {string[]} column @param {number[]|null} steps */
  const mark = (column, steps = null) => {
    for (let i = 0; i < column.length; i++) if (texts.has(column[i])) isFound[steps ? steps[i] : i] = 1;
  };
  mark(run.steps.column("role"));
  if (!isFailure) {
    for (const name of /** @type {const} */ (["module", "event", "detail"])) mark(run.steps.column(name));
    mark(run.requests.column("text"), run.requests.column("step"));
    const causes = run.marks.column("cause");
    mark(
      run.marks.column("error"),
      run.marks.column("step").map((step, i) => causes[i] || step),
    );
    const counts = run.retrievals.column("candidates");
    mark(
      run.candidates.column("chunk"),
      run.retrievals.column("step").flatMap((step, i) => Array(counts[i]).fill(step)),
    );
    mark(run.buffers.changes.column("chunk"), run.buffers.times);
    mark(run.slots.changes.column("value"), run.slots.times);
  }
  return [...isFound.keys()].filter((step) => isFound[step]);
}

/**
 * The nearest of some steps after this one, or before it.
 * @param {number[]} steps @param {number} step @param {number} way
 */
export function neighbour(steps, step, way) {
  return /** @type {number|undefined} */ (
    steps[way > 0 ? lastAtMost(steps, step) + 1 : lastAtMost(steps, step - 1)]
  );
}
