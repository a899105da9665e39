import { numbersFrom } from "./data.js";
import { byId, fixed, html } from "./dom.js";

const lineHeight = 20;
/** @type {Record<string, string>} */
const roleSigns = { failure: "✗ ", warning: "⚠ ", output: "» " };

/** The list of steps. Only those in sight are in the document. */
export class Trace {
  /** @param {import("./place.js").Inspector} inspector */
  constructor(inspector) {
    this.inspector = inspector;
    this.box = byId("trace");
    this.lines = html("div", { style: `height: ${inspector.run.steps.length * lineHeight}px` });
    this.box.append(this.lines);
    this.box.addEventListener("scroll", () => this.box.scrollTop !== this.top && this.fill());
    this.shown = -1;
    this.top = 0;
  }

  draw() {
    const { box, inspector } = this;
    const y = inspector.step * lineHeight;
    const margin = box.clientHeight / 4;
    if (inspector.step !== this.shown && (y < box.scrollTop + margin || y > box.scrollTop + 3 * margin))
      box.scrollTop = y - 2 * margin;
    this.shown = inspector.step;
    this.fill();
  }

  fill() {
    this.top = this.box.scrollTop;
    const first = Math.max(0, Math.floor(this.top / lineHeight) - 5);
    const end = Math.min(this.inspector.run.steps.length, first + this.box.clientHeight / lineHeight + 11);
    this.lines.replaceChildren(...numbersFrom(first, end).map((step) => this.line(step)));
  }

  /** @param {number} step */
  line(step) {
    const { inspector } = this;
    const { module, event, detail, role } = inspector.run.steps.row(step);
    const asked = inspector.run.requestsAt(step).map((request) => request.text);
    return html(
      "div",
      {
        class: `line ${role} ${event === "production-fired" ? "fired" : ""}`,
        style: `top: ${step * lineHeight}px`,
        title: `${module}: ${event} ${detail}${asked.join("")}`,
        "aria-current": step === inspector.step,
        onclick: () => inspector.go({ event: step }),
      },
      html("span", { class: "time" }, fixed(inspector.run.clock(step) / 1000)),
      html("span", { class: "event" }, roleSigns[role], module === "screen" && "screen-", event),
      " ",
      html("span", { class: "detail" }, detail),
      html("span", { class: "asked" }, asked),
    );
  }
}
