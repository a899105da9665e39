import { counted, html, panel, remark, sideBySide } from "./dom.js";
import { historyPanel, lessonPanel } from "./lessons.js";
import { linkGraph, linkMatrix } from "./link_pictures.js";
import { LinkStrengths, linkKey } from "./link_strengths.js";

const mostPictured = 400;

/** @type {LinkStrengths|undefined} */
let linksOfRun;

/** @param {import("./place.js").Inspector} inspector */
export function linksView(inspector) {
  const { run, step, place } = inspector;
  linksOfRun ??= new LinkStrengths(run);
  const links = linksOfRun;
  const strengthOf = links.at(step);
  const passes = inspector.filterTest();
  const sizes = new Float64Array(links.all.length);
  links.all.forEach((each, i) => {
    sizes[i] =
      !place.filter || passes(each.source, each.target, each.buffer) ? Math.abs(strengthOf(each)) : NaN;
  });
  const ascending = sizes.filter((size) => size >= 0).sort();
  const least = ascending[Math.max(0, ascending.length - mostPictured)];

  const chosen = links.find(place.link);
  const lesson = links.latestLesson(step);
  const taught = new Set(lesson.map((row) => links.find(links.lessonKey(row))));
  /** @param {import("./link_strengths.js").Link} each */
  const shown = (each) => ({ ...each, strength: strengthOf(each), isTaught: taught.has(each) });
  /** @param {Iterable<import("./link_strengths.js").Link|undefined>} some */
  const strongest = (some) =>
    [...some]
      .flatMap((each) => (each && sizes[each.order] >= 0 ? each : []))
      .sort((a, b) => sizes[b.order] - sizes[a.order])
      .slice(0, mostPictured);
  const wanted = [[chosen], taught, links.latestUsed(step), links.all.filter((_, i) => sizes[i] >= least)];
  const pictured = [...new Set(wanted.flatMap(strongest))].map(shown);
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
