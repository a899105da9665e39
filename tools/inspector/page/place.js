import { clamped } from "./data.js";
import { html, link, seconds } from "./dom.js";

/**
 * What the address keeps. `event` is a step, and `from` and `to` are the timeline's ends on its axis.
 * @typedef {{event: number, view: string, from: number, to: number, find: string, filter: string,
 *   production: string, link: string, without: string}} Place
 */

const narrowest = 2;

/** Where in the run the page is. */
export class Inspector {
  /** @param {import("./run.js").Run} run @param {string} firstView */
  constructor(run, firstView) {
    this.run = run;
    const from = run.times[0];
    const to = Math.max(run.times[run.last], from + 10);
    /** @type {Place} */
    this.home = {
      event: 0,
      view: firstView,
      from,
      to,
      find: "",
      filter: "",
      production: "",
      link: "",
      without: "",
    };
    this.place = this.home;
    this.onMove = () => {};
    this.addressTimer = 0;
  }

  get step() {
    return this.place.event;
  }

  /**
   * The timeline follows the step, unless it is the timeline that moves.
   * @param {Partial<Place>} change
   */
  go(change) {
    const isElsewhere = change.view !== undefined && change.view !== this.place.view;
    if (isElsewhere) this.writeAddress("replaceState");
    this.settle({ ...this.place, ...(isElsewhere && { filter: "" }), ...change }, change.from === undefined);
    // Browsers limit how often the address may change.
    clearTimeout(this.addressTimer);
    if (isElsewhere) this.writeAddress("pushState");
    else this.addressTimer = setTimeout(() => this.writeAddress("replaceState"), 150);
  }

  /** @param {number} factor @param {number} centre a time that stays where it is */
  zoom(factor, centre = this.run.times[this.step]) {
    const { from, to } = this.place;
    const scale = Math.max(factor, narrowest / (to - from));
    this.go({ from: centre - (centre - from) * scale, to: centre + (to - centre) * scale });
  }

  /** @param {Place} place @param {boolean} follows */
  settle(place, follows) {
    const { home, run } = this;
    const event = clamped(Math.round(place.event), 0, run.last);
    const width = clamped(place.to - place.from, narrowest, home.to - home.from);
    const time = run.times[event];
    const isOutside = follows && event !== this.step && (time < place.from || time > place.to);
    const from = clamped(isOutside ? time - width / 2 : place.from, home.from, home.to - width);
    this.place = { ...place, event, from, to: from + width };
    this.onMove();
  }

  /** An address may also give `time`, in seconds on the model's clock, for the last event by then. */
  readAddress() {
    const given = new URLSearchParams(location.hash.slice(1));
    /** @type {Record<string, string|number>} */
    const place = { ...this.home };
    for (const [name, usual] of Object.entries(this.home)) {
      const value = typeof usual === "number" ? Number(given.get(name) ?? NaN) : given.get(name);
      if (typeof value === "string" || Number.isFinite(value)) place[name] = value ?? usual;
    }
    if (given.has("time")) place.event = this.stepAtClock(given, Number(place.event));
    place.production = String(place.production).replace(/[a-z]/g, (letter) => letter.toUpperCase());
    clearTimeout(this.addressTimer);
    this.settle(/** @type {Place} */ (place), !given.has("from") && !given.has("to"));
  }

  /**
   * Where resets repeat the clock, the address's `list`, `trial` or `event` says which life is meant.
   * @param {URLSearchParams} given @param {number} event
   */
  stepAtClock(given, event) {
    const { run } = this;
    const part = run.parts.column("number").indexOf(Number(given.get("list") ?? given.get("trial")));
    const { first, last, offset } = run.life(Math.max(0, run.parts.column("step")[part] ?? event));
    return clamped(run.stepAt(offset + Math.round(Number(given.get("time")) * 1000)), first, last);
  }

  /** @param {"pushState"|"replaceState"} how */
  writeAddress(how) {
    if (location.protocol === "about:") return; // a notebook's frame has no address
    const changed = Object.entries(this.place)
      .filter(([name, value]) => value !== this.home[/** @type {keyof Place} */ (name)])
      .map(([name, value]) => [name, String(typeof value === "number" ? Number(value.toFixed(2)) : value)]);
    history[how](null, "", `#${new URLSearchParams(changed)}`);
  }

  /**
   * A step's time, which leads there.
   * @param {number} event
   */
  timeLink(event) {
    return link(seconds(this.run.clock(event)), () => this.go({ event }));
  }

  /** @param {Partial<Place>} change that closes a panel */
  closer(change) {
    return link("✕", () => this.go(change), { "aria-label": "Close" });
  }

  /** @param {string} hint */
  filterBox(hint) {
    // Drawing again replaces the box, which would break off an accent that is being composed.
    const oninput = (/** @type {{target: HTMLInputElement, isComposing?: boolean}} */ event) =>
      event.isComposing || this.go({ filter: event.target.value });
    const attributes = {
      id: "filter",
      type: "search",
      placeholder: hint,
      "aria-label": hint,
      autocomplete: "off",
    };
    return html("input", { ...attributes, value: this.place.filter, oninput, oncompositionend: oninput });
  }

  /** Whether the texts have each word of the filter. */
  filterTest() {
    const words = this.place.filter.toLowerCase().split(" ").filter(Boolean);
    return (/** @type {string[]} */ ...texts) =>
      words.every((word) => texts.some((text) => text.toLowerCase().includes(word)));
  }
}
