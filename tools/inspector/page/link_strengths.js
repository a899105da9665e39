import { groupBy, lastAtMost, numbersFrom } from "./data.js";

/** @typedef {{key: string, buffer: string, source: string, target: string, isCourse: boolean, track: number, rival: number,
 *   order: number}} Link */

/**
 * A link that all buffers share has no buffer.
 * @param {string[]} parts its buffer, source and target
 */
export function linkKey(...parts) {
  return parts.join("\t");
}

/** Every link of the run, in the order in which they appeared. */
export class LinkStrengths {
  /** @param {import("./run.js").Run} run */
  constructor(run) {
    this.run = run;
    const rivals = new Map(
      run.competition.ids.map((id) => [
        linkKey(run.competition.names[id], run.competition.keys.column("second")[id]),
        id,
      ]),
    );
    /** @type {Link[]} */
    this.all = [run.courses, run.strengths].flatMap((tracks) =>
      tracks.ids.map((track) => {
        const { first: buffer, second: source, third: target } = tracks.keys.row(track);
        const rival = rivals.get(linkKey(buffer, source)) ?? -1;
        return {
          key: linkKey(buffer, source, target),
          buffer,
          source,
          target,
          isCourse: tracks === run.courses,
          track,
          rival,
          order: track + (tracks === run.courses ? 0 : run.courses.ids.length),
        };
      }),
    );
    this.byKey = new Map(this.all.map((each) => [each.key, each]));
    const [buffers, sources, targets] = /** @type {const} */ (["buffer", "source", "target"]).map((name) =>
      run.lessons.column(name),
    );
    const steps = run.lessons.column("step");
    const lessons = numbersFrom(0, run.lessons.length).sort((a, b) => steps[a] - steps[b]);
    this.lessonKey = (/** @type {number} */ row) => linkKey(buffers[row], sources[row], targets[row]);
    this.lessonsByLink = groupBy(lessons, this.lessonKey);
    this.lessonsByStep = groupBy(lessons, (row) => steps[row]);
    this.lessonSteps = [...this.lessonsByStep.keys()];
  }

  /**
   * A share names its source's buffer, though the link may be one that all buffers share.
   * @param {string} key
   */
  find(key) {
    return this.byKey.get(key) ?? this.byKey.get(key.slice(key.indexOf("\t")));
  }

  /**
   * The rows of the last request that changed any link.
   * @param {number} step
   */
  latestLesson(step) {
    const taught = this.lessonSteps[lastAtMost(this.lessonSteps, step)];
    return taught >= this.run.life(step).first ? (this.lessonsByStep.get(taught) ?? []) : [];
  }

  /**
   * The links through which the last retrieval's candidates got anything.
   * @param {number} step
   */
  latestUsed(step) {
    const { retrievals, candidates, shares } = this.run;
    const retrieval = this.run.current(retrievals, step);
    const linksOf = (/** @type {number} */ candidate) =>
      candidates.children(candidate, "shares").map((row) => {
        const { buffer, source } = shares.row(row);
        return this.find(linkKey(buffer, source, candidates.column("chunk")[candidate]));
      });
    return new Set(retrieval < 0 ? [] : retrievals.children(retrieval, "candidates").flatMap(linksOf));
  }

  /**
   * Gives a link's strength at this step, or NaN if there is no such link yet.
   * @param {number} step
   */
  at(step) {
    const { courses, strengths, competition, fading } = this.run;
    const [start, passing, lasting, updated, faded, outcompeted] = /** @type {const} */ ([
      "start",
      "passing",
      "lasting",
      "updated",
      "faded",
      "outcompeted",
    ]).map((name) => courses.changes.column(name));
    const sums = fading.value(0, step) ?? { faded: 0, decay: 0 };
    const clock = this.run.clock(step);
    return (/** @type {Link} */ { isCourse, track, rival }) => {
      if (!isCourse) return strengths.changes.column("strength")[strengths.holding(track, step)] ?? NaN;
      const row = courses.holding(track, step);
      if (row < 0) return NaN;
      // The equation of HebbianLinks::Course.
      const rivalry = competition.changes.column("outcompeted")[competition.holding(rival, step)] ?? 0;
      const decayed = (1 + (clock - updated[row]) / 1000) ** -sums.decay;
      return (
        start[row] +
        passing[row] * decayed * Math.exp(faded[row] - sums.faded) +
        lasting[row] * Math.exp(outcompeted[row] - rivalry)
      );
    };
  }
}
