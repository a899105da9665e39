import { groupBy } from "./data.js";
import { html, panel, remark, tableOf, tableRow } from "./dom.js";

/**
 * The buffers after this step, and what the step changed.
 * @param {import("./place.js").Inspector} inspector
 */
export function buffersPanel({ run, step }) {
  const before = step === run.life(step).first ? step : step - 1;
  const slotsByBuffer = groupBy(run.slots.ids, (id) => run.slots.names[id]);

  /** @param {number} id */
  const slot = (id) => {
    const [now, old] = [run.slots.value(id, step)?.value, run.slots.value(id, before)?.value];
    if (now === undefined && old === undefined) return null;
    return html(
      "span",
      { class: `slot ${now === old ? "" : "changed"}` },
      html("span", { class: "name" }, run.slots.keys.column("second")[id]),
      " ",
      now !== old && old !== undefined && [html("del", {}, old), now !== undefined && " → "],
      now !== undefined && html(now === old ? "span" : "ins", { class: "value" }, now),
    );
  };

  const rows = run.buffers.ids.flatMap((id) => {
    const name = run.buffers.names[id];
    const [now, old] = [run.buffers.value(id, step), run.buffers.value(id, before)];
    if (!now && !old) return [];
    const slots = (slotsByBuffer.get(name) ?? []).map(slot);
    const [chunk, state] = [now?.chunk ?? "", now?.state ?? ""];
    const isOther = chunk !== (old?.chunk ?? "");
    const isChanged =
      isOther || state !== (old?.state ?? "") || slots.some((each) => each?.matches(".changed"));
    const held = [
      isOther && old?.chunk && html("del", { class: "slot" }, old.chunk),
      chunk
        ? html(isOther ? "ins" : "span", { class: "slot chunk" }, chunk)
        : html("span", { class: "slot name" }, "empty"),
      state && html("span", { class: `tag ${state}` }, state),
    ];
    return tableRow([html("th", {}, isChanged && "● ", name), [...held, ...slots]], { "data-buffer": name });
  });
  return panel(
    "buffers",
    ["Buffers ", html("small", {}, "● marks what this event changed")],
    rows.length > 0 ? tableOf([], rows) : remark("All are empty."),
  );
}
