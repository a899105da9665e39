import { extent, ticksWithin } from "./chart.js";
import { clamped, groupBy } from "./data.js";
import {
  byId,
  counted,
  fixed,
  html,
  link,
  panel,
  remark,
  seconds,
  shortened,
  svg,
  tableOf,
  tableRow,
} from "./dom.js";
import { linkKey } from "./link_strengths.js";
import { marksCausedBy } from "./parts.js";

/**
 * @typedef {ReturnType<import("./run.js").Run["shares"]["row"]>} Share
 * @typedef {ReturnType<import("./run.js").Run["candidates"]["row"]> & {sources: Share[]}} Candidate
 */

const mostSources = 20;
const activationTerms = /** @type {const} */ (["base", "spread", "mismatch", "noise", "offset"]);

/**
 * Positive terms are stacked to the right of 0, and negative ones to the left.
 * @param {Candidate} candidate @param {typeof activationTerms[number][]} terms
 */
function stackOf(candidate, terms) {
  const reach = [0, 0];
  const shares = candidate.sources.map((share) => ({
    term: "spread",
    label: share.source,
    size: share.amount,
  }));
  return terms
    .flatMap((term) =>
      term === "spread" && shares.length > 0 ? shares : { term, label: term, size: candidate[term] },
    )
    .filter(({ size }) => size !== 0 && Number.isFinite(size))
    .map((part) => {
      const side = part.size > 0 ? 1 : 0;
      reach[side] += part.size;
      return { ...part, ends: [reach[side] - part.size, reach[side]].sort((a, b) => a - b) };
    });
}

/**
 * A scale, and a bar for each candidate.
 * @param {Candidate[]} candidates @param {typeof activationTerms[number][]} terms @param {number} threshold or NaN
 */
function activationBars(candidates, terms, threshold) {
  const barWidth = clamped(byId("view").clientWidth - 660, 130, 500);
  const stacks = candidates.map((candidate) => stackOf(candidate, terms));
  const hasThreshold = !Number.isNaN(threshold);
  const [low, high] = extent([threshold, ...stacks.flat().flatMap((part) => part.ends)]);
  const x = (/** @type {number} */ value) =>
    16 + ((clamped(value, low, high) - low) / (high - low)) * (barWidth - 32);
  const labels = ticksWithin(low, high, barWidth / 55).map((tick) =>
    svg("text", { x: x(tick.value), y: 24, class: "middle" }, tick.label),
  );
  const side = x(threshold) < 40 ? "" : x(threshold) > barWidth - 40 ? "end" : "middle";
  const scale = svg(
    "svg",
    { width: barWidth, height: 27 },
    labels,
    hasThreshold && svg("text", { x: x(threshold), y: 10, class: side }, "threshold"),
  );
  const bars = stacks.map((stack, i) =>
    svg(
      "svg",
      { width: barWidth, height: 32, "aria-hidden": true },
      stack
        .filter(({ ends }) => x(ends[1]) - x(ends[0]) >= 0.5)
        .map(({ term, label, size, ends: [from, to] }) =>
          svg(
            "g",
            {},
            svg("title", {}, `${label === term ? term : `spread from ${label}`}: ${fixed(size)}`),
            svg("rect", { class: `term ${term}`, x: x(from), y: 4, width: x(to) - x(from), height: 16 }),
            x(to) - x(from) > 10 &&
              svg(
                "text",
                { x: x((from + to) / 2), y: 16, class: "middle initial" },
                label !== term && x(to) - x(from) > 8 * label.length ? label : term[0].toUpperCase(),
              ),
          ),
        ),
      svg("path", { class: "zero", d: `M${x(0)} 0v32` }),
      hasThreshold && svg("path", { class: "threshold", d: `M${x(threshold)} 0v32` }),
      svg("path", {
        class: "total",
        d: `M${x(terms.reduce((sum, term) => sum + candidates[i][term], 0))} 19l6 10h-12z`,
      }),
    ),
  );
  return { scale, bars };
}

/** @param {import("./place.js").Inspector} inspector @param {Candidate[]} candidates @param {number} step */
function sharesPanel(inspector, candidates, step) {
  const all = candidates.flatMap((candidate, column) =>
    candidate.sources.map((share) => ({ ...share, column })),
  );
  const largest = (/** @type {Share[]} */ shares) =>
    Math.max(...shares.map((share) => Math.abs(share.amount)));
  const sources = [...groupBy(all, (share) => `${share.buffer} ${share.source}`).values()];
  sources.sort((a, b) => largest(b) - largest(a));
  const rows = sources.slice(0, mostSources).map((shares) => {
    const { buffer, source } = shares[0];
    // A chunk that fills two slots is a source twice.
    const weight = shares
      .filter((each) => each.column === shares[0].column)
      .reduce((sum, each) => sum + each.weight, 0);
    const cells = candidates.map(({ chunk }, column) => {
      const own = shares.filter((share) => share.column === column);
      const amount = own.reduce((sum, share) => sum + share.amount, 0);
      const title = own
        .map(
          (each) => `weight ${fixed(each.weight)} x strength ${fixed(each.strength)} = ${fixed(each.amount)}`,
        )
        .join("\n");
      const follow = () => inspector.go({ view: "links", link: linkKey(buffer, source, chunk) });
      return html("td", { class: "number", title }, amount === 0 ? "·" : link(fixed(amount), follow));
    });
    const name = [
      `${source} in ${buffer}`,
      html("small", {}, shortened(inspector.run.slotsOf(source, step), 44)),
    ];
    return tableRow([name, weight, ...cells]);
  });
  const headings = ["Source", "Weight", ...candidates.map(({ chunk }) => chunk)];
  const hint = html("small", {}, "weight times strength; choose one to see its link");
  return (
    rows.length > 0 &&
    panel(
      "shares",
      ["Each source's share of the spread ", hint],
      tableOf(headings, rows),
      sources.length > rows.length &&
        remark(`These are the ${rows.length} largest of ${counted(sources.length, "source")}.`),
    )
  );
}

/** @param {import("./place.js").Inspector} inspector @param {number} row */
function outcomeOf({ run }, row) {
  const { step, outcome, latency } = run.retrievals.row(row);
  const text = `${outcome}, at ${seconds(run.clock(step) + latency)}`;
  const buffers = run.requests.column("buffer");
  const request = run.requests.row(buffers.lastIndexOf("retrieval", run.requests.latest(step)));
  const isCancelled = request.outcome === "superseded" && request.end >= step && request.step <= step;
  return isCancelled ? `${text}; but a new request cancelled it at ${seconds(run.clock(request.end))}` : text;
}

/**
 * A number in a slot is more likely a count or a place than a digit of the list.
 * @param {string} slots @param {string} item
 */
function holdsItem(slots, item) {
  const forms = [`"${item}"`, ...(/^\d+$/.test(item) ? [] : [item])];
  return forms.some((form) => `${slots}  `.toLowerCase().includes(` ${form.toLowerCase()}  `));
}

/**
 * The latest retrieval to have started.
 * @param {import("./place.js").Inspector} inspector
 */
export function retrievalView(inspector) {
  const { run } = inspector;
  const row = run.current(run.retrievals, inspector.step);
  if (row < 0) return [remark("No retrieval has started yet. Press R for the next one.")];
  const { step, request, threshold, outcome, scored } = run.retrievals.row(row);
  const candidates = run.retrievals.children(row, "candidates").map((each) => ({
    ...run.candidates.row(each),
    sources: run.candidates.children(each, "shares").map((share) => run.shares.row(share)),
  }));
  const marks = marksCausedBy(run, step);
  const isSubsymbolic = !Number.isNaN(threshold);
  const firing = run.current(run.firings, step);
  const facts = [
    ["request", request.trim() || "any chunk"],
    ["result", outcomeOf(inspector, row)],
    ["threshold", isSubsymbolic ? fixed(threshold) : ":esc is nil, so activations play no part"],
  ].map(([id, text]) =>
    html("span", { class: "slot" }, html("span", { class: "name" }, id), " ", html("span", { id }, text)),
  );

  const terms = activationTerms.filter(
    (term) => isSubsymbolic && (term !== "offset" || candidates.some((each) => each.offset)),
  );
  const { without } = inspector.place;
  const drawn = terms.filter((term) => term !== without);
  const { scale, bars } = activationBars(candidates, drawn, drawn.length < terms.length ? NaN : threshold);
  const rows = candidates.map((candidate, i) => {
    const slots = run.slotsOf(candidate.chunk, step);
    const holdsDue = marks.some(({ due, error }) => error && holdsItem(slots, due));
    const name = [
      html("span", { class: "chunk" }, candidate.chunk),
      candidate.chunk === outcome && html("span", { class: "tag" }, "✓ wins"),
      holdsDue && html("span", { class: "tag failure" }, "has what was due"),
      html("small", { title: slots }, shortened(slots, byId("view").clientWidth < 900 ? 28 : 44)),
    ];
    return tableRow(
      isSubsymbolic ? [name, bars[i], candidate.activation, ...terms.map((term) => candidate[term])] : [name],
    );
  });
  const keys = terms.map((term) =>
    html(
      "button",
      {
        type: "button",
        class: "link",
        id: `without-${term}`,
        title: "Leave this term out of the bars, or put it back",
        onclick: () => inspector.go({ without: term === without ? "" : term }),
      },
      html(
        term === without ? "del" : "span",
        {},
        html("span", { class: `key ${term}` }, term[0].toUpperCase()),
        term.slice(1),
      ),
    ),
  );
  const headings = isSubsymbolic
    ? ["Candidate", scale, drawn.length < terms.length ? "Activation" : "▲ Activation", ...keys]
    : ["Candidate"];
  const asker =
    firing >= 0 &&
    link(run.firings.row(firing).production, () =>
      inspector.go({ view: "instant", event: run.firings.row(firing).step }),
    );
  return [
    ...[...new Set(marks.map((mark) => mark.sentence))].map((sentence) =>
      html("p", { class: "notice" }, sentence),
    ),
    panel(
      "retrieval",
      ["Retrieval started at ", inspector.timeLink(step), asker && ", after ", asker],
      facts,
    ),
    rows.length > 0 && tableOf(headings, rows, { id: "candidates" }),
    scored > rows.length &&
      remark(
        `There ${scored - rows.length === 1 ? "is" : "are"} ${counted(scored - rows.length)} less active.`,
      ),
    scored === 0 &&
      remark(
        "Compare the request with ",
        link("what was in memory", () => inspector.go({ view: "memory" })),
        ".",
      ),
    sharesPanel(inspector, candidates, step),
  ];
}
