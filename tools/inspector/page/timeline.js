import { roundTicks } from "./chart.js";
import { groupBy, lastAtMost, numbersFrom } from "./data.js";
import { byId, fixed, seconds } from "./dom.js";

/**
 * @typedef {{start: number, end: number, step: number, label: string, failed: boolean}} Bar
 * @typedef {{name: string, bars: Bar[], starts: number[], steps: number[], times: number[],
 *   failures: number[]}} Lane
 */

const gutter = 92;
const axisHeight = 26;
const laneHeight = 19;

/**
 * A lane for each module that did anything.
 * @param {import("./run.js").Run} run @returns {Lane[]}
 */
function lanesOf(run) {
  /** @param {number} step @param {number} end @param {string} label @returns {Bar} */
  const bar = (step, end, label, failed = false) => {
    const last = Math.min(Number.isNaN(end) ? Infinity : end, run.life(step).last);
    return { start: run.times[step], end: run.times[last], step, label: label.trim(), failed };
  };
  const modules = run.steps.column("module");
  const steps = groupBy(modules.keys(), (step) => modules[step]);
  const spans = numbersFrom(0, run.spans.length).map((row) => run.spans.row(row));
  /** @type {Map<string, Bar[]>} */
  const bars = new Map([
    ["task", []],
    ["screen", []],
    ["procedural", []],
    ["declarative", []],
  ]);
  for (const [lane, own] of groupBy(spans, (span) => span.lane))
    bars.set(
      lane,
      own.map((span) => bar(span.step, span.end, span.label, span.failed === 1)),
    );
  for (const row of numbersFrom(0, run.parts.length)) {
    const { step, end, number, given } = run.parts.row(row);
    bars.get("task")?.push(bar(step, end, `${number}: ${given}`));
  }
  steps.get("screen")?.forEach((step, i, all) => {
    const { event, detail } = run.steps.row(step);
    if (event === "shown") bars.get("screen")?.push(bar(step, all[i + 1] ?? NaN, detail));
  });
  return [...new Set([...bars.keys(), ...steps.keys()])]
    .map((name) => ({ name, bars: bars.get(name) ?? [], steps: steps.get(name) ?? [] }))
    .filter((lane) => lane.name !== "------" && lane.bars.length + lane.steps.length > 0)
    .map((lane) => ({
      ...lane,
      starts: lane.bars.map((each) => each.start),
      times: lane.steps.map((step) => run.times[step]),
      failures: lane.steps
        .filter((step) => run.steps.column("role")[step] === "failure")
        .map((step) => run.times[step]),
    }));
}

/** The canvas is painted again only when its range changes. The cursor is an element above it. */
export class Timeline {
  /** @param {import("./place.js").Inspector} inspector */
  constructor(inspector) {
    this.inspector = inspector;
    this.lanes = lanesOf(inspector.run);
    this.canvas = /** @type {HTMLCanvasElement} */ (byId("lanes"));
    this.canvas.style.height = `${axisHeight + laneHeight * this.lanes.length + 3}px`;
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.painted = "";
    this.width = 1;
    /** @type {Map<string, string>} */
    this.colours = new Map();
    /** @type {{x: number, time: number, moved: boolean}|null} */
    this.grip = null;

    this.canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    this.canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      this.grip = { x: event.offsetX, time: this.timeAt(event.offsetX), moved: false };
      this.canvas.setPointerCapture(event.pointerId);
    });
    this.canvas.addEventListener("pointermove", (event) => this.point(event));
    this.canvas.addEventListener("pointerup", (event) => {
      if (this.grip?.moved === false) inspector.go({ event: this.stepUnder(event) });
      this.grip = null;
    });
  }

  /** @param {number} time */
  xOf(time) {
    const { from, to } = this.inspector.place;
    return gutter + ((time - from) / (to - from)) * this.width;
  }

  /** @param {number} x */
  timeAt(x) {
    const { from, to } = this.inspector.place;
    return from + ((x - gutter) / this.width) * (to - from);
  }

  /** @param {number} milliseconds */
  pan(milliseconds) {
    const { from, to } = this.inspector.place;
    this.inspector.go({ from: from + milliseconds, to: to + milliseconds });
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    event.preventDefault();
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.pan(this.timeAt(event.deltaX) - this.timeAt(0));
    else this.inspector.zoom(2 ** (event.deltaY / 200), this.timeAt(event.offsetX));
  }

  /** @param {PointerEvent} event */
  point(event) {
    const { grip } = this;
    if (grip && (grip.moved || Math.abs(event.offsetX - grip.x) > 3)) {
      grip.moved = true;
      this.pan(grip.time - this.timeAt(event.offsetX));
    }
    const { bar } = this.under(event);
    const start = bar && seconds(this.inspector.run.clock(bar.step));
    this.canvas.title = bar ? `${bar.label}\nfrom ${start}, for ${seconds(bar.end - bar.start)}` : "";
  }

  /** @param {MouseEvent} event */
  under(event) {
    /** @type {Lane|undefined} */
    const lane = this.lanes[Math.floor((event.offsetY - axisHeight) / laneHeight)];
    const time = this.timeAt(event.offsetX);
    const bar = lane?.bars[lastAtMost(lane.starts, time)];
    return { lane, time, bar: bar && time <= bar.end ? bar : undefined };
  }

  /**
   * A bar's start, or else the lane's event if one is near, or else the last event by then.
   * @param {MouseEvent} event
   */
  stepUnder(event) {
    const { lane, time, bar } = this.under(event);
    const near = lane ? lastAtMost(lane.times, this.timeAt(event.offsetX + 4)) : -1;
    if (bar?.step !== undefined && lane?.name !== "task") return this.startOf(lane, bar);
    return lane && lane.times[near] >= this.timeAt(event.offsetX - 4)
      ? lane.steps[near]
      : this.inspector.run.stepAt(time);
  }

  /**
   * The module's own first event in the bar, such as start-retrieval.
   * @param {Lane|undefined} lane @param {Bar} bar
   */
  startOf(lane, bar) {
    const own = lane?.steps[lastAtMost(lane.steps, bar.step - 1) + 1];
    return own !== undefined && this.inspector.run.times[own] === bar.start ? own : bar.step;
  }

  /** @param {number[]} found the steps that a search has found */
  draw(found) {
    const { canvas, inspector } = this;
    const { from, to, find } = inspector.place;
    this.width = Math.max(canvas.clientWidth - gutter - 12, 1);
    const ink = getComputedStyle(canvas).color;
    const state = [from, to, find, ink, this.width, devicePixelRatio].join();
    if (state !== this.painted) this.paint(found);
    this.painted = state;
    const time = inspector.run.times[inspector.step];
    byId("cursor").hidden = time < from || time > to;
    byId("cursor").style.left = `${this.xOf(time)}px`;
  }

  /** @param {number[]} found */
  paint(found) {
    const { canvas, pen, inspector } = this;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(canvas);
    this.colours.clear();
    pen.font = `11px ${style.fontFamily}`;
    pen.textBaseline = "middle";
    this.use("ink");
    for (const [i, lane] of this.lanes.entries())
      pen.fillText(lane.name, 8, axisHeight + laneHeight * (i + 0.5), gutter - 12);
    this.use("faint");
    pen.fillText("Time (s)", 8, 14);

    pen.beginPath();
    pen.rect(gutter - 1, 0, this.width + 13, canvas.clientHeight);
    pen.clip();
    this.paintAxis();
    for (const [i, lane] of this.lanes.entries()) this.paintLane(lane, axisHeight + laneHeight * i);
    this.use("accent");
    this.paintMarks(
      found.map((step) => inspector.run.times[step]),
      (x) => pen.fillText("▼", x - 4, axisHeight - 3),
    );
  }

  /**
   * One of the style sheet's colours, which a canvas cannot look up by itself.
   * @param {string} name
   */
  use(name) {
    if (!this.colours.has(name)) {
      byId("cursor").style.color = `var(--${name})`;
      this.colours.set(name, getComputedStyle(byId("cursor")).color);
    }
    this.pen.fillStyle = this.colours.get(name) ?? "";
  }

  /** The strip at the top says which part of the run is in view. The clock starts again in each life. */
  paintAxis() {
    const { pen, inspector } = this;
    const { run, home, place } = inspector;
    const along = (/** @type {number} */ time) => ((time - home.from) / (home.to - home.from)) * this.width;
    this.use("rule");
    pen.fillRect(gutter, 1, this.width, 3);
    this.use("faint");
    pen.fillRect(gutter + along(place.from), 1, Math.max(along(place.to) - along(place.from), 3), 3);

    const { interval, places } = roundTicks((place.to - place.from) / (this.width / 90), 1);
    let free = 0;
    for (let step = run.stepAt(place.from); step <= run.last && run.times[step] <= place.to; ) {
      const { first, last, offset } = run.life(step);
      const end = Math.min(last === run.last ? Infinity : run.times[last + 1] - 1, place.to);
      const start = Math.ceil((Math.max(run.times[first], place.from) - offset) / interval) * interval;
      for (let clock = start; clock + offset <= end; clock += interval) {
        const x = Math.round(this.xOf(clock + offset));
        if (x < free) continue;
        const label = fixed(clock / 1000, Math.max(0, places + 3));
        free = x + pen.measureText(label).width + 14;
        this.use("rule");
        pen.fillRect(x, 8, 1, this.canvas.clientHeight);
        this.use("faint");
        if (free - 11 <= this.canvas.clientWidth) pen.fillText(label, x + 3, 14);
      }
      step = last + 1;
    }
  }

  /**
   * Leaves out the marks that would lie within `width` of another.
   * @param {number[]} times @param {(x: number) => void} paint
   */
  paintMarks(times, paint, width = 1) {
    const { from, to } = this.inspector.place;
    for (let i = lastAtMost(times, Math.ceil(from) - 1) + 1; times[i] <= to; ) {
      const x = this.xOf(times[i]);
      paint(x);
      i = Math.max(i, lastAtMost(times, this.timeAt(x + width))) + 1;
    }
  }

  /** @param {Lane} lane @param {number} top */
  paintLane(lane, top) {
    const { pen } = this;
    const { from, to } = this.inspector.place;
    let reached = 0;
    for (let i = Math.max(0, lastAtMost(lane.starts, from - 1)); lane.starts[i] <= to; i++) {
      const bar = lane.bars[i];
      const left = Math.max(this.xOf(bar.start), gutter - 2);
      const right = Math.min(this.xOf(bar.end), gutter + this.width);
      if (right < gutter || (right < reached + 0.5 && !bar.failed)) continue;
      reached = right;
      this.use(bar.failed ? "bar-failed" : "bar");
      pen.fillRect(left, top + 2, Math.max(right - left - 1, 2), laneHeight - 4);
      if (right - left < 16) continue;
      pen.save();
      pen.beginPath();
      pen.rect(left, top, right - left - (bar.failed ? 12 : 3), laneHeight);
      pen.clip();
      this.use("ink");
      pen.fillText(bar.label.slice(0, 200), left + 3, top + laneHeight / 2);
      pen.restore();
    }
    this.use("tick");
    this.paintMarks(lane.times, (x) => pen.fillRect(x - 0.5, top + laneHeight - 7, 1, 6));
    this.use("ink");
    this.paintMarks(lane.failures, (x) => pen.fillText("✗", x - 9, top + laneHeight / 2), 10);
  }
}
