// Reads what recording.cpp writes.

/**
 * @typedef {{texts?: (number|null)[], differences?: (number|null)[], numbers?: (number|null)[]}} PackedColumn
 * @typedef {Record<string, PackedColumn>} PackedTable
 * @typedef {{keys: PackedTable, changes: PackedTable}} PackedTracks
 * @typedef {{description: string, warnings: string[], bold: Record<string, number[]>}} About
 * @typedef {{about: About, texts: string[], rows: Record<string, PackedTable>,
 *   tracks: Record<string, PackedTracks>}} Packed
 */

/** @param {string} base64 @returns {Promise<Packed>} */
export function unpack(base64) {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"))).json();
}

/**
 * The last place in an ascending list that holds at most `value`; or one before `from`.
 * @param {ArrayLike<number>} list @param {number} value
 */
export function lastAtMost(list, value, from = 0, to = list.length) {
  let [low, high] = [from, to];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (list[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** @param {number} value @param {number} low @param {number} high */
export function clamped(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * Every nth, so that at most so many are left.
 * @template T @param {T[]} items @param {number} most
 */
export function thinned(items, most) {
  return items.filter((_, i) => i % Math.ceil(items.length / most) === 0);
}

/** @param {number} from @param {number} to */
export function numbersFrom(from, to) {
  return Array.from({ length: Math.max(0, to - from) }, (_, i) => from + i);
}

/** @template T, K @param {Iterable<T>} items @param {(item: T) => K} key */
export function groupBy(items, key) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const item of items) {
    const own = key(item);
    if (!groups.get(own)?.push(item)) groups.set(own, [item]);
  }
  return groups;
}

/**
 * A table. A number that is not there is NaN.
 * @template {Record<string, string|number>} Row
 */
export class Rows {
  /** @param {PackedTable} packed @param {string[]} texts */
  constructor(packed, texts) {
    /** @type {Record<string, (string|number)[]>} */
    this.columns = {};
    for (const [name, column] of Object.entries(packed)) {
      let sum = 0;
      const addUp = (/** @type {number|null} */ difference) => {
        sum += difference ?? 0;
        return difference === null ? NaN : sum;
      };
      this.columns[name] =
        column.texts?.map((id) => texts[id ?? 0]) ??
        column.differences?.map(addUp) ??
        column.numbers?.map((number) => number ?? NaN) ??
        [];
    }
    this.length = Object.values(this.columns)[0]?.length ?? 0;
    /** @type {Record<string, number[]>} */
    this.firsts = {};
  }

  /** @template {keyof Row & string} Name @param {Name} name */
  column(name) {
    return /** @type {Row[Name][]} */ (this.columns[name] ?? []);
  }

  /** @param {number} index */
  row(index) {
    /** @type {Record<string, string|number>} */
    const row = {};
    for (const name in this.columns) row[name] = this.columns[name][index];
    return /** @type {Row} */ (row);
  }

  /**
   * The last row whose step is at most this, or -1.
   * @param {number} step
   */
  latest(step) {
    return lastAtMost(/** @type {number[]} */ (this.columns.step ?? []), step);
  }

  /**
   * The rows of another table that belong to one of these. They stand in order, and a column counts them.
   * @param {number} index @param {keyof Row & string} counts
   */
  children(index, counts) {
    if (!this.firsts[counts]) {
      const firsts = [0];
      for (const count of this.columns[counts]) firsts.push(firsts[firsts.length - 1] + Number(count));
      this.firsts[counts] = firsts;
    }
    return numbersFrom(this.firsts[counts][index], this.firsts[counts][index + 1]);
  }
}

/**
 * Things whose values change.
 * @template {Record<string, string|number>} Value
 */
export class Tracks {
  /** @param {PackedTracks|undefined} packed @param {string[]} texts */
  constructor(packed, texts) {
    /** @type {Rows<{first: string, second: string, third: string, end: number}>} */
    this.keys = new Rows(packed?.keys ?? {}, texts);
    /** @type {Rows<Value & {at: number}>} */
    this.changes = new Rows(packed?.changes ?? {}, texts);
    this.ids = numbersFrom(0, this.keys.length);
    this.names = this.keys.column("first");
    this.ends = this.keys.column("end");
    this.times = this.changes.column("at");
    const leading = Object.values(packed?.changes ?? {})[1];
    /** @type {Map<string, number>|undefined} */
    this.byName = undefined;
    this.marks = leading?.texts ?? leading?.numbers ?? [];
  }

  /**
   * The row of the change that holds at this step, or -1 if there is no value.
   * @param {number} track @param {number} at
   */
  holding(track, at) {
    const first = this.ends[track - 1] ?? 0;
    const row = lastAtMost(this.times, at, first, this.ends[track]);
    return row >= first && this.marks[row] !== null ? row : -1;
  }

  /** @param {number} track @param {number} at */
  value(track, at) {
    const row = track < 0 || track >= this.keys.length ? -1 : this.holding(track, at);
    return row < 0 ? null : this.changes.row(row);
  }

  /**
   * The rows of a track's changes, from the one that holds at `from`.
   * @param {number} track
   */
  history(track, from = -Infinity, to = Infinity) {
    const [first, end] = [this.ends[track - 1] ?? 0, this.ends[track]];
    const start = Math.max(first, lastAtMost(this.times, from, first, end));
    return numbersFrom(start, lastAtMost(this.times, to, first, end) + 1);
  }

  /**
   * The track whose key starts with this, or -1.
   * @param {string} name
   */
  named(name) {
    this.byName ??= new Map(this.ids.map((id) => [this.names[id], id]));
    return this.byName.get(name) ?? -1;
  }
}
