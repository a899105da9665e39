import { counted, leftOut, link, panel, tableOf, tableRow } from "./dom.js";

const mostChunks = 150;

/**
 * The chunks in memory at this step, the newest first.
 * @param {import("./place.js").Inspector} inspector
 */
export function memoryView(inspector) {
  const { run, step } = inspector;
  const passes = inspector.filterTest();
  const rows = [];
  let count = 0;
  for (const tracks of [...run.chunks].reverse()) {
    const slots = tracks.changes.column("slots");
    for (let id = tracks.ids.length; id-- > 0; ) {
      const [row, name] = [tracks.holding(id, step), tracks.names[id]];
      if (row < 0 || !passes(name, slots[row]) || ++count > mostChunks) continue;
      const since = tracks.times[row] > run.life(step).first && inspector.timeLink(tracks.times[row]);
      rows.push(tableRow([link(name, () => inspector.go({ find: name })), since, slots[row].trim()]));
    }
  }
  const heading = [`${counted(count, "chunk")} in memory `, inspector.filterBox("Filter by name or value")];
  return [
    panel(
      "memory",
      heading,
      tableOf(["Chunk", "Stored at", "Slots"], rows),
      leftOut(count, rows.length, "chunk"),
    ),
  ];
}
