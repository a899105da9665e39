// Everything is built from these, which set text and never markup.

/**
 * @typedef {Node|string|number|null|undefined|false} Child
 * @typedef {Record<string, string|number|boolean|null|undefined|((event: any) => void)>} Attributes
 */

/** @template {Element} E @param {E} element @param {Attributes} attributes @param {(Child|Child[])[]} children */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== null && value !== undefined)
      element.setAttribute(name, String(value));
  }
  for (const child of children.flat())
    if (child || child === 0) element.append(child instanceof Node ? child : String(child));
  return element;
}

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {Attributes} attributes @param {(Child|Child[])[]} children */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {(Child|Child[])[]} children */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Child} label @param {() => void} act @param {Attributes} attributes */
export function link(label, act, attributes = {}) {
  return html("button", { type: "button", class: "link", onclick: act, ...attributes }, label);
}

/** @param {(Child|Child[])[]} children */
export function remark(...children) {
  return html("p", { class: "remark" }, ...children);
}

/** @param {string} id @param {Child|Child[]} heading @param {(Child|Child[])[]} children */
export function panel(id, heading, ...children) {
  return html("section", { id }, html("h2", {}, heading), ...children);
}

/** @param {(Child|Child[])[]} columns */
export function sideBySide(...columns) {
  return html(
    "div",
    { class: "columns" },
    columns.map((column) => html("div", {}, column)),
  );
}

/**
 * A cell that is a number is shown to three places.
 * @param {(Child|Child[])[]} cells @param {Attributes} attributes
 */
export function tableRow(cells, attributes = {}) {
  const cell = (/** @type {Child|Child[]} */ content) =>
    content instanceof HTMLTableCellElement
      ? content
      : typeof content === "number"
        ? html("td", { class: "number" }, fixed(content))
        : html("td", {}, content);
  return html("tr", attributes, cells.map(cell));
}

/** @param {(Child|Child[])[]} headings @param {HTMLElement[]} rows @param {Attributes} attributes */
export function tableOf(headings, rows, attributes = {}) {
  const heading = (/** @type {Child|Child[]} */ text, /** @type {number} */ i) =>
    html("th", { class: rows[0]?.children[i]?.classList.contains("number") && "number" }, text);
  const head = headings.length > 0 && html("thead", {}, html("tr", {}, headings.map(heading)));
  return html("table", attributes, head, html("tbody", {}, rows));
}

/** @param {number} number */
export function countCell(number) {
  return html("td", { class: "number" }, counted(number));
}

/** @param {number} number */
export function fixed(number, places = 3) {
  return Number.isNaN(number) ? "" : number.toFixed(places).replace(/^-(0\.0*)$/, "$1");
}

/** @param {number} milliseconds */
export function seconds(milliseconds) {
  return `${fixed(milliseconds / 1000)} s`;
}

const grouping = new Intl.NumberFormat("en");

/** @param {number} number */
export function counted(number, noun = "") {
  return grouping.format(number) + (noun && ` ${noun}${number === 1 ? "" : "s"}`);
}

/** @param {string} text @param {number} most */
export function shortened(text, most) {
  const characters = [...text];
  return characters.length <= most ? text : `${characters.slice(0, most - 1).join("")}…`;
}

/**
 * Says how many of a list are left out.
 * @param {number} all @param {number} shown @param {string} noun
 */
export function leftOut(all, shown, noun) {
  return (
    all > shown &&
    remark(`This shows ${counted(shown)} of ${counted(all, noun)}. The filter finds the others.`)
  );
}
