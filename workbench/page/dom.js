// Helpers for building the page. Text only ever enters it as text nodes, never as markup.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!found || (type && !(found instanceof type))) throw new Error(`the page has no ${id}`);
  return /** @type {T} */ (/** @type {Element} */ (found));
}

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * As replaceChildren, for any number of them.
 * @param {Element} parent
 * @param {Iterable<Node>} children
 */
export function replaceAll(parent, children) {
  const fragment = document.createDocumentFragment();
  for (const child of children) fragment.append(child);
  parent.replaceChildren(fragment);
}

/**
 * @param {string[]} headings
 * @param {(HTMLElement | string)[][]} rows a string is the text of a cell
 */
export function table(headings, rows) {
  const body = html("tbody");
  const cellOf = (/** @type {HTMLElement | string} */ cell) =>
    typeof cell === "string" ? html("td", {}, cell) : cell;
  replaceAll(
    body,
    rows.map((row) => html("tr", {}, ...row.map(cellOf))),
  );
  const head = html("tr", {}, ...headings.map((heading) => html("th", {}, heading)));
  return html("table", {}, html("thead", {}, head), body);
}

/** @type {(word: number) => string} */
export const hex = (word) => `0x${word.toString(16).padStart(8, "0")}`;

/**
 * Small numbers in decimal, and what may be an address in hex.
 * @type {(word: number) => string}
 */
export const readable = (word) => (Math.abs(word | 0) < 1_000_000 ? String(word | 0) : hex(word));

const commas = new Intl.NumberFormat("en-US");
/** @type {(count: number) => string} */
export const grouped = (count) => commas.format(count);

/** @type {(id: string) => boolean} */
export const isShown = (id) => byId(id).getClientRects().length > 0;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
