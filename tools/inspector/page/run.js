import { groupBy, lastAtMost, numbersFrom, Rows, Tracks } from "./data.js";

/** The tables of a recording, as the observers declare them. A step is a line of the trace. */
export class Run {
  /** @param {import("./data.js").Packed} packed */
  constructor({ about, texts, rows, tracks }) {
    /** @param {string} name @returns {Rows<any>} */
    const table = (name) => new Rows(rows[name] ?? {}, texts);
    /** @param {string} name @returns {Tracks<any>} */
    const changing = (name) => new Tracks(tracks[name], texts);
    this.about = about;
    this.texts = texts;

    /** @type {Rows<{at: number, module: string, event: string, detail: string, role: string}>} */
    this.steps = table("steps");
    /**
     * From one reset to the next.
     * @type {Rows<{step: number, offset: number}>}
     */
    this.lives = table("lives");
    /** @type {Rows<{lane: string, step: number, end: number, label: string, failed: number}>} */
    this.spans = table("spans");

    /** @type {Tracks<{chunk: string, state: string}>} */
    this.buffers = changing("buffers");
    /** @type {Tracks<{value: string}>} */
    this.slots = changing("slots");
    /** @type {Rows<{step: number, buffer: string, text: string, end: number, outcome: string, result: string}>} */
    this.requests = table("requests");
    /** @type {Tracks<{kind: string, text: string, x: number, y: number, width: number, height: number, color: string, points: number}>} */
    this.screen = changing("screen");
    /** @type {Tracks<{width: number, height: number, x: number, y: number}>} */
    this.sight = changing("sight");

    /** @type {Tracks<{text: string, origin: string}>} */
    this.definitions = changing("definitions");
    /**
     * Nothing is wanted by one that matches.
     * @type {Tracks<{wanted: string, finding: number}>}
     */
    this.verdicts = changing("verdicts");
    /** @type {Tracks<{found: string}>} */
    this.findings = changing("findings");
    /** @type {Rows<{step: number, selected: string, threshold: number, random_ties: number, has_offsets: number, matched: number, contenders: number}>} */
    this.conflicts = table("conflicts");
    /** @type {Rows<{production: string, utility: number, noise: number, total: number, leads: number}>} */
    this.contenders = table("contenders");
    /** @type {Rows<{step: number, production: string, bindings: string}>} */
    this.firings = table("firings");

    /**
     * Those of the model's file, and the others.
     * @type {Tracks<{slots: string}>[]}
     */
    this.chunks = [changing("knowledge"), changing("chunks")];
    /** @type {Rows<{step: number, request: string, threshold: number, latency: number, outcome: string, scored: number, candidates: number}>} */
    this.retrievals = table("retrievals");
    /** @type {Rows<{chunk: string, activation: number, base: number, spread: number, mismatch: number, noise: number, offset: number, shares: number}>} */
    this.candidates = table("candidates");
    /** @type {Rows<{buffer: string, source: string, weight: number, strength: number, amount: number}>} */
    this.shares = table("shares");

    /** @type {Tracks<{start: number, passing: number, lasting: number, updated: number, faded: number, outcompeted: number}>} */
    this.courses = changing("courses");
    /** @type {Tracks<{faded: number, decay: number}>} */
    this.fading = changing("fading");
    /** @type {Tracks<{outcompeted: number}>} */
    this.competition = changing("competition");
    /** @type {Tracks<{strength: number}>} */
    this.strengths = changing("strengths");
    /** @type {Tracks<{since: number}>} */
    this.unread = changing("unread");
    /** @type {Rows<{request: number, requested: string, step: number, buffer: string, source: string, target: string, before: number, after: number, anti_hebbian: number, hebbian: number}>} */
    this.lessons = table("lessons");
    /**
     * These change by time, and not by step.
     * @type {Tracks<{excitation: number, attention: number}>}
     */
    this.elements = changing("elements");

    /** @type {Tracks<{value: string}>} */
    this.parameters = changing("parameters");
    /** @type {Tracks<{text: string}>} */
    this.accounts = changing("accounts");

    /** @type {Rows<{step: number, end: number, kind: string, number: number, given: string, answered: string, marks: number}>} */
    this.parts = table("parts");
    /** @type {Rows<{due: string, given: string, error: string, step: number, cause: number, basis: string}>} */
    this.marks = table("marks");

    /** In milliseconds, on an axis that goes on through resets. */
    this.times = this.steps.column("at");
    this.last = this.steps.length - 1;
    this.requestsByStep = groupBy(
      numbersFrom(0, this.requests.length),
      (i) => this.requests.column("step")[i],
    );
  }

  /**
   * The first and last steps of the life that holds this one.
   * @param {number} step
   */
  life(step) {
    const index = this.lives.latest(step);
    const { step: first, offset } = this.lives.row(index);
    return { first, last: (this.lives.column("step")[index + 1] ?? this.steps.length) - 1, offset };
  }

  /**
   * Tells apart times that a reset would make alike.
   * @param {number} step
   */
  lifeName(step) {
    const part = this.parts.latest(step);
    return part < 0
      ? `run ${this.lives.latest(step) + 1}`
      : `${this.parts.row(part).kind} ${this.parts.row(part).number}`;
  }

  /**
   * The model's clock, in milliseconds.
   * @param {number} step
   */
  clock(step) {
    return this.times[step] - this.life(step).offset;
  }

  /**
   * The last step by a time on the axis.
   * @param {number} time
   */
  stepAt(time) {
    return Math.max(0, lastAtMost(this.times, time));
  }

  /**
   * The latest row by this step, unless a reset has come between; or -1.
   * @param {Rows<any>} rows @param {number} step
   */
  current(rows, step) {
    const row = rows.latest(step);
    return row >= 0 && rows.column("step")[row] >= this.life(step).first ? row : -1;
  }

  /**
   * The requests that were made at a step.
   * @param {number} step
   */
  requestsAt(step) {
    return (this.requestsByStep.get(step) ?? []).map((row) => this.requests.row(row));
  }

  /**
   * What a chunk in memory holds, now or else at the end of this life.
   * @param {string} name @param {number} step
   */
  slotsOf(name, step) {
    const at = (/** @type {number} */ when) =>
      this.chunks.map((tracks) => tracks.value(tracks.named(name), when)).find(Boolean)?.slots;
    return (at(step) ?? at(this.life(step).last) ?? "").trim();
  }
}
