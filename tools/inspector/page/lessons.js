import { timeChart } from "./chart.js";
import { lastAtMost, numbersFrom, thinned } from "./data.js";
import { counted, fixed, html, link, panel, remark, tableOf, tableRow } from "./dom.js";
import { sourceText } from "./link_pictures.js";

const mostLessons = 12;
const mostPoints = 250;

/**
 * A link's strength before and after a request, and the Hebbian rule's two steps between them.
 * @param {import("./run.js").Run} run @param {ReturnType<import("./run.js").Run["lessons"]["row"]>} lesson
 */
function changeCells(run, { before, anti_hebbian, hebbian, after }) {
  return [before, ...(run.courses.ids.length > 0 ? [anti_hebbian || NaN, hebbian || NaN] : []), after];
}

/** @param {import("./run.js").Run} run */
function changeHeadings(run) {
  const steps = [
    html(
      "abbr",
      { title: "The anti-Hebbian step, of a source that was there when the result came" },
      "− step",
    ),
    html("abbr", { title: "The Hebbian step, of a source that was there at the request" }, "+ step"),
  ];
  return ["From", ...(run.courses.ids.length > 0 ? steps : []), "To"];
}

/** @param {import("./run.js").Run} run @param {number} row of a lesson */
function requestText(run, row) {
  const { request, requested } = run.lessons.row(row);
  const asked = run.requestsAt(request).find((each) => each.buffer === requested);
  return [
    `+${requested}> ${asked?.text.trim() ?? ""}`,
    asked?.result && html("small", {}, `gave ${asked.result}`),
  ];
}

/**
 * A link's strength over the timeline's range, with a dot for each step that `taught` it.
 * @param {import("./place.js").Inspector} inspector @param {import("./link_strengths.js").LinkStrengths} links
 * @param {import("./link_strengths.js").Link} chosen @param {number[]} taught
 */
function strengthCurve({ run, place }, links, chosen, taught) {
  const [first, last] = [run.stepAt(place.from), run.stepAt(place.to)];
  const tracks = chosen.isCourse ? run.courses : run.strengths;
  const changes = thinned(
    tracks.history(chosen.track, first, last).map((row) => tracks.times[row]),
    mostPoints,
  );
  const evenly = numbersFrom(0, mostPoints + 1).map((i) =>
    run.stepAt(place.from + (i / mostPoints) * (place.to - place.from)),
  );
  const steps = [...new Set([...evenly, ...changes])].filter((each) => each >= first).sort((a, b) => a - b);
  const strengthAt = (/** @type {number} */ each) => links.at(each)(chosen) || 0;
  /** @param {number} each @returns {[number, number]} */
  const point = (each) => [run.times[each], strengthAt(each)];
  /** @type {[number, number][]} */
  const points = steps.flatMap((each) => [[run.times[each], strengthAt(Math.max(each - 1, 0))], point(each)]);
  const dots = thinned(
    taught.filter((each) => each >= first && each <= last),
    mostPoints,
  ).map(point);
  return { points, dots };
}

/** @type {ReturnType<typeof strengthCurve> & {stretch: string}|undefined} */
let lastCurve;

/** @param {import("./place.js").Inspector} inspector @param {import("./link_strengths.js").LinkStrengths} links @param {import("./link_strengths.js").Link} chosen */
export function historyPanel(inspector, links, chosen) {
  const { run, step, place } = inspector;
  const lessons = links.lessonsByLink.get(chosen.key) ?? [];
  const taught = lessons.map((row) => run.lessons.column("step")[row]);
  const stretch = [chosen.key, place.from, place.to].join();
  if (lastCurve?.stretch !== stretch)
    lastCurve = { stretch, ...strengthCurve(inspector, links, chosen, taught) };
  const { points, dots } = lastCurve;

  const start = Math.max(0, Math.min(lastAtMost(taught, step) - 3, lessons.length - mostLessons));
  const rows = lessons.slice(start, start + mostLessons).map((row) => {
    const lesson = run.lessons.row(row);
    const when = lesson.step;
    const life = run.lives.length > 1 && html("small", {}, run.lifeName(when));
    return tableRow([[inspector.timeLink(when), life], requestText(run, row), ...changeCells(run, lesson)], {
      class: when > step && "later",
    });
  });
  const strength = links.at(step)(chosen);
  const close = inspector.closer({ link: "" });
  return panel(
    "history",
    [
      `${sourceText(chosen)} to ${chosen.target}: `,
      html("output", {}, fixed(strength) || "no link yet"),
      " ",
      close,
    ],
    [...new Set([chosen.source, chosen.target])].map((name) => {
      const slots = run.slotsOf(name, step);
      return slots && html("p", {}, html("small", {}, `${name} holds ${slots}`));
    }),
    timeChart(inspector, {
      label: "The link's strength",
      from: place.from,
      to: place.to,
      curves: [{ points }],
      dots,
    }),
    rows.length > 0
      ? tableOf(["At", "Changed by", ...changeHeadings(run)], rows)
      : remark("No request changed it."),
    lessons.length > rows.length &&
      remark(`These are the nearest ${rows.length} of ${counted(lessons.length, "request")}.`),
  );
}

/** @param {import("./place.js").Inspector} inspector @param {import("./link_strengths.js").LinkStrengths} links @param {number[]} rows */
export function lessonPanel(inspector, links, rows) {
  const { run } = inspector;
  const changes = rows.map((row) => ({ ...run.lessons.row(row), key: links.lessonKey(row) }));
  changes.sort((a, b) => Math.abs(b.after - b.before) - Math.abs(a.after - a.before));
  const line = (/** @type {typeof changes[0]} */ each) =>
    tableRow([
      link(`${sourceText(each)} to ${each.target}`, () => inspector.go({ link: each.key })),
      ...changeCells(run, each),
    ]);
  return panel(
    "lesson",
    ["The last lesson, at ", inspector.timeLink(changes[0].step)],
    html("p", {}, requestText(run, rows[0])),
    tableOf(["Link", ...changeHeadings(run)], changes.slice(0, mostLessons).map(line)),
    changes.length > mostLessons &&
      remark(`It made ${counted(changes.length - mostLessons, "smaller change")} too.`),
  );
}
