import { aboutView } from "./about.js";
import { buffersPanel } from "./buffers.js";
import { lastAtMost, unpack } from "./data.js";
import { byId, counted, html, seconds, sideBySide } from "./dom.js";
import { flowView } from "./flow.js";
import { linksView } from "./links.js";
import { memoryView } from "./memory.js";
import { boldView, modulesView } from "./modules.js";
import { networkView } from "./network.js";
import { partsView } from "./parts.js";
import { Inspector } from "./place.js";
import { productionPanels } from "./productions.js";
import { retrievalView } from "./retrieval.js";
import { Run } from "./run.js";
import { screenPanel } from "./screen.js";
import { findSteps, neighbour } from "./search.js";
import { Timeline } from "./timeline.js";
import { Trace } from "./trace.js";

/** @typedef {{name: string, label: string, draw: (inspector: Inspector) => import("./dom.js").Child[]}} View */

/** @param {Inspector} inspector */
function instantView(inspector) {
  return [sideBySide([buffersPanel(inspector), screenPanel(inspector)], productionPanels(inspector))];
}

/**
 * Those that the run has anything for. The page opens on the first.
 * @param {Run} run @returns {View[]}
 */
function viewsOf(run) {
  const kind = run.parts.column("kind")[0];
  const warnings = run.about.warnings.length || Number(run.steps.column("role").includes("warning"));
  /** @type {[string, string, View["draw"], unknown][]} */
  const views = [
    ["lists", kind === "list" ? "Lists" : "Trials", partsView, kind],
    ["instant", "Instant", instantView, true],
    ["retrieval", "Retrieval", retrievalView, run.retrievals.length],
    ["memory", "Memory", memoryView, true],
    ["links", "Links", linksView, run.courses.ids.length + run.strengths.ids.length],
    ["network", "Network", networkView, run.elements.ids.length],
    ["flow", "Flow", flowView, true],
    ["modules", "Modules", modulesView, run.accounts.times.length],
    ["bold", "BOLD", boldView, run.about.bold.time],
    ["about", warnings ? "About ⚠ warnings" : "About", aboutView, true],
  ];
  return views.filter((view) => view[3]).map(([name, label, draw]) => ({ name, label, draw }));
}

/** The controls, and the drawing of all the parts when the place changes. */
class Page {
  /** @param {Run} run */
  constructor(run) {
    this.views = viewsOf(run);
    this.inspector = new Inspector(run, this.views[0].name);
    this.timeline = new Timeline(this.inspector);
    this.trace = new Trace(this.inspector);
    this.box = /** @type {HTMLInputElement} */ (byId("find"));
    this.search = { words: "", steps: findSteps(run, "") };
    this.drawn = this.inspector.home;
    /** @type {Record<string, () => void>} */
    this.keys = {};
    this.addControls();
    this.inspector.onMove = () => this.draw();
    addEventListener("resize", () => this.draw());
    addEventListener("hashchange", () => this.inspector.readAddress());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
    this.inspector.readAddress();
  }

  /** @param {string} id @param {string} sign @param {string} label @param {string} key @param {() => void} act */
  button(id, sign, label, key, act) {
    this.keys[key] = act;
    const shortcut = key
      .replace(/^Arrow/, "")
      .replace(/^[A-Z]$/, "Shift+$&")
      .replace(/^[a-z]$/, key.toUpperCase());
    return html(
      "button",
      { id, type: "button", title: `${label} (${shortcut})`, "aria-label": label, onclick: act },
      sign,
    );
  }

  /** @param {number[]} steps @param {number} way @param {boolean} wraps */
  jump(steps, way, wraps = false) {
    const event =
      neighbour(steps, this.inspector.step, way) ?? (wraps ? steps.at(way > 0 ? 0 : -1) : undefined);
    if (event !== undefined) this.inspector.go({ event });
  }

  addControls() {
    const { inspector, keys } = this;
    const { run, home } = inspector;
    /** @type {[string, string, string, (way: number) => void][]} */
    const steppers = [
      ["event", "ArrowLeft", "ArrowRight", (way) => inspector.go({ event: inspector.step + way })],
      ["production", "P", "p", (way) => this.jump(run.firings.column("step"), way)],
      ["retrieval", "R", "r", (way) => this.jump(run.retrievals.column("step"), way)],
    ];
    for (const [unit, back, on, move] of steppers) {
      const earlier = this.button(`${unit}-back`, "◀", `Previous ${unit}`, back, () => move(-1));
      const later = this.button(`${unit}-on`, "▶", `Next ${unit}`, on, () => move(1));
      byId("steppers").append(html("span", { class: "stepper" }, earlier, unit, later));
    }
    byId("zoomers").append(
      this.button("zoom-out", "−", "Zoom out", "-", () => inspector.zoom(2)),
      this.button("zoom-in", "+", "Zoom in", "+", () => inspector.zoom(0.5)),
      this.button("zoom-all", "all", "The whole run", "0", () =>
        inspector.go({ from: home.from, to: home.to }),
      ),
    );
    for (const [i, { name, label }] of this.views.entries()) {
      keys[i + 1] = () => inspector.go({ view: name });
      byId("tabs").append(
        html("button", { id: `tab-${name}`, type: "button", role: "tab", onclick: keys[i + 1] }, label),
      );
    }
    keys["="] = keys["+"];
    keys.Home = () => inspector.go({ event: 0 });
    keys.End = () => inspector.go({ event: run.last });
    keys["/"] = () => this.box.select();
    keys.n = () => this.jump(this.search.steps, 1, true);
    keys.N = () => this.jump(this.search.steps, -1, true);
    byId("find-on").addEventListener("click", keys.n);
    byId("find-back").addEventListener("click", keys.N);
    this.box.addEventListener("input", () => inspector.go({ find: this.box.value }));
    byId("theme").addEventListener("click", () => {
      const root = document.documentElement;
      root.style.colorScheme =
        getComputedStyle(root).backgroundColor === "rgb(255, 255, 255)" ? "dark" : "light";
      this.draw();
    });
    addEventListener("keydown", (event) => this.press(event));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof HTMLInputElement) {
      if (key === "Enter" && target === this.box) this.keys[event.shiftKey ? "N" : "n"]();
      if (key !== "Escape") return;
      target.blur();
    } else if (key in this.keys) this.keys[key]();
    else return;
    event.preventDefault();
  }

  draw() {
    const { inspector } = this;
    const { run, place, step } = inspector;
    if (place.find !== this.search.words)
      this.search = { words: place.find, steps: findSteps(run, place.find) };
    if (this.box.value !== place.find) this.box.value = place.find;
    const { steps } = this.search;
    const nth = lastAtMost(steps, step);
    byId("found").textContent = !place.find.trim()
      ? ""
      : steps[nth] === step
        ? `${counted(nth + 1)} of ${counted(steps.length)}`
        : `${counted(steps.length)} found`;
    byId("now").textContent = seconds(run.clock(step));
    this.timeline.draw(steps);
    this.trace.draw();
    this.drawView();
  }

  /** The focus and the scrolling stay where they were. */
  drawView() {
    const { place } = this.inspector;
    const view = this.views.find(({ name }) => name === place.view) ?? this.views[0];
    for (const { name } of this.views)
      byId(`tab-${name}`).setAttribute("aria-selected", String(name === view.name));
    const controls = () => /** @type {HTMLElement[]} */ ([...byId("view").querySelectorAll("button, input")]);
    const focused = document.activeElement;
    const nth = focused instanceof HTMLElement ? controls().indexOf(focused) : -1;
    const isElsewhere =
      place.view !== this.drawn.view ||
      place.production !== this.drawn.production ||
      place.link !== this.drawn.link;
    const top = isElsewhere ? 0 : byId("view").scrollTop;
    this.drawn = place;
    byId("view").replaceChildren(html("div", {}, view.draw(this.inspector)));
    byId("view").scrollTop = top;
    const filter = document.getElementById("filter");
    if (nth >= 0 && focused instanceof HTMLInputElement && filter instanceof HTMLInputElement) {
      filter.focus();
      filter.setSelectionRange(focused.selectionStart, focused.selectionEnd);
    } else if (nth >= 0) {
      const heir = controls()[nth];
      (heir instanceof HTMLButtonElement && !isElsewhere ? heir : byId("view")).focus({
        preventScroll: true,
      });
    }
  }
}

unpack(byId("recording").textContent ?? "").then((packed) => {
  byId("recording").remove();
  new Page(new Run(packed));
  document.body.dataset.ready = "";
});
