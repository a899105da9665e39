import { timeChart } from "./chart.js";
import { lastAtMost, numbersFrom } from "./data.js";
import { counted, fixed, html, link, panel, remark, sideBySide, tableOf, tableRow } from "./dom.js";
import { linkGraph, linkMatrix, sourceText } from "./link_pictures.js";
import { LinkStrengths, linkKey } from "./link_strengths.js";

const mostPictured = 400;
const mostLessons = 12;

/** @type {LinkStrengths|undefined} */
let linksOfRun;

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

/** @param {import("./place.js").Inspector} inspector @param {LinkStrengths} links @param {import("./link_strengths.js").Link} chosen */
function historyPanel(inspector, links, chosen) {
  const { run, step, place } = inspector;
  const [first, last] = [run.stepAt(place.from), run.stepAt(place.to)];
  const lessons = links.lessonsByLink.get(chosen.key) ?? [];
  const taught = lessons.map((row) => run.lessons.column("step")[row]);
  const tracks = chosen.isCourse ? run.courses : run.strengths;
  const thinned = (/** @type {number[]} */ steps) =>
    steps.filter((_, i) => i % Math.ceil(steps.length / 250) === 0);
  const changes = thinned(tracks.history(chosen.track, first, last).map((row) => tracks.times[row]));
  const evenly = numbersFrom(0, 251).map((i) => run.stepAt(place.from + (i / 250) * (place.to - place.from)));
  const steps = [...new Set([...evenly, ...changes])].filter((each) => each >= first).sort((a, b) => a - b);
  const strengthAt = (/** @type {number} */ each) => links.at(each)(chosen) || 0;
  /** @param {number} each @returns {[number, number]} */
  const point = (each) => [run.times[each], strengthAt(each)];
  /** @type {[number, number][]} */
  const points = steps.flatMap((each) => [[run.times[each], strengthAt(Math.max(each - 1, 0))], point(each)]);
  const dots = thinned(taught.filter((each) => each >= first && each <= last)).map(point);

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
  const close = link("✕", () => inspector.go({ link: "" }), { "aria-label": "Close" });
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
      ? tableOf(["At", "The request that changed it", ...changeHeadings(run)], rows)
      : remark("No request changed it."),
    lessons.length > rows.length &&
      remark(`These are the nearest ${rows.length} of ${counted(lessons.length, "request")}.`),
  );
}

/** @param {import("./place.js").Inspector} inspector @param {LinkStrengths} links @param {number[]} rows */
function lessonPanel(inspector, links, rows) {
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

/** @param {import("./place.js").Inspector} inspector */
export function linksView(inspector) {
  const { run, step, place } = inspector;
  linksOfRun ??= new LinkStrengths(run);
  const links = linksOfRun;
  const strengthOf = links.at(step);
  const passes = inspector.filterTest();
  const sizes = Float64Array.from(links.all, (each) =>
    !place.filter || passes(each.source, each.target, each.buffer) ? Math.abs(strengthOf(each)) : NaN,
  );
  const ascending = sizes.filter((size) => size >= 0).sort();
  const least = ascending[Math.max(0, ascending.length - mostPictured)];

  const chosen = links.find(place.link);
  const lesson = links.latestLesson(step);
  const used = links.latestUsed(step);
  const taught = new Set(lesson.map(links.lessonKey));
  /** @param {import("./link_strengths.js").Link} each */
  const shown = (each, order = 0) => ({
    ...each,
    order,
    strength: strengthOf(each),
    isTaught: taught.has(each.key),
  });
  /** @param {import("./link_strengths.js").Link} each */
  const rank = (each) =>
    each.key === chosen?.key ? 3 : taught.has(each.key) ? 2 : Number(used.has(each.key));
  let ties = mostPictured;
  const pictured = links.all
    .flatMap((each, i) =>
      sizes[i] > least || (sizes[i] >= 0 && rank(each) > 0) || (sizes[i] === least && ties-- > 0)
        ? shown(each, i)
        : [],
    )
    .sort((a, b) => rank(b) - rank(a) || Math.abs(b.strength) - Math.abs(a.strength));
  /** @param {import("./link_pictures.js").Shown} source @param {string} target */
  const between = (source, target) => {
    const each = links.byKey.get(linkKey(source.buffer, source.source, target));
    return each && !Number.isNaN(strengthOf(each)) ? shown(each) : null;
  };

  const read = run.unread.value(0, step)?.since;
  const pictures = pictured.length > 0 && [
    linkMatrix(inspector, pictured, between, chosen?.key ?? ""),
    remark(
      "These chunks are those of the last lesson, which is outlined, of the last retrieval, and of the strongest links. Choose a link for its history.",
    ),
  ];
  return [
    read !== undefined &&
      html(
        "p",
        { class: "notice" },
        read < 0
          ? "The links have not been read since the reset"
          : ["These are the links as they stood at ", inspector.timeLink(read)],
        ". With so many, not every event has a reading. A shorter window of time has more.",
      ),
    sideBySide(
      panel(
        "links",
        [`${counted(ascending.length, "link")} `, inspector.filterBox("Filter by chunk or buffer")],
        pictures || remark("There are none at this point."),
      ),
      [
        chosen && historyPanel(inspector, links, chosen),
        pictured.length > 0 &&
          panel(
            "ring",
            ["As a graph ", html("small", {}, "negative links are dashed")],
            linkGraph(inspector, pictured, chosen?.key ?? ""),
          ),
        lesson.length > 0 && lessonPanel(inspector, links, lesson),
      ],
    ),
  ];
}
