/** Making elements. Every text goes in as a text node, so none is ever read as markup. */

import { faceOf, model } from "./model.js";

/** @import { Line, Piece } from "./types.d.ts" */

export const FILES = document.documentElement.dataset.files;

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string} className
 * @param {...(Node | string | false | null | undefined)} children
 */
export function el(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return made;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...Node} children */
export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Sets CSS variables.
 * @template {HTMLElement} T
 * @param {T} element
 * @param {Record<string, number | string>} values
 */
export function withVars(element, values) {
  for (const [name, value] of Object.entries(values)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}

/** @type {WeakMap<Element, string>} */
const sources = new WeakMap();

/**
 * Fills an element anew only if what it shows has changed, which keeps focus and animations.
 * @param {Element} element
 * @param {unknown} source
 * @param {() => (Node | string)[]} make
 */
export function fill(element, source, make) {
  const key = JSON.stringify([source, model.about.language, model.state?.kit]);
  if (sources.get(element) === key) return;
  sources.set(element, key);
  element.replaceChildren(...make());
}

/** @param {string} name @param {Record<string, string | number>} values */
export function word(name, values = {}) {
  return (model.words[name] ?? "").replace(/{(\w+)}/g, (_, key) => String(values[key]));
}

/** @param {string} name */
export function sign(name) {
  return el("i", `sign ${name}`);
}

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const UNITS = [["day", 86_400], ["hour", 3600], ["minute", 60], ["second", 1]];

/** Says how far off an element's date is, as in "in 2 minutes". @param {HTMLTimeElement} time */
export function countDown(time) {
  const left = (Date.parse(time.dateTime) - Date.now()) / 1000;
  const [unit, length] = UNITS.find(([, seconds]) => Math.abs(left) >= 1.5 * seconds) ?? UNITS[3];
  const text = new Intl.RelativeTimeFormat(model.about.language).format(Math.round(left / length), unit);
  if (time.textContent !== text) time.textContent = text;
  return time;
}

/** @param {number} at seconds since 1970 */
function date(at) {
  // Otherwise a screen reader would read each second out.
  return countDown(Object.assign(el("time"), { dateTime: new Date(at * 1000).toISOString(), ariaLive: "off" }));
}

/** @param {Line} runs */
export function line(runs) {
  const parts = runs.map((run) => {
    if (run[0] === "seat") return el("i", `sign seat${run[1]}`, el("span", "unseen", `${word(`seat${run[1]}`)} `));
    if (run[0] === "date") return date(run[1]);
    if (run[0] === "name") return el("bdi", "", run[1]);
    if (run[0] === "bold name") return el("b", "", el("bdi", "", run[1]));
    return run[0] === "bold" ? el("b", "", run[1]) : String(run[1]);
  });
  return el("p", runs.some(([kind]) => kind === "small") ? "small" : "", ...parts);
}

/** @param {string} label @param {string} className @param {() => void} action */
export function button(label, className, action) {
  const made = el("button", className, label);
  made.addEventListener("click", action);
  return made;
}

/** A patch, as large as `--cell` makes it. @param {Piece} placed */
export function piece(placed, className = "") {
  const { picture, faces } = model.kit.patches[placed[0]];
  const cloth = withVars(el("img"), { bw: faces[0].size[0], bh: faces[0].size[1] });
  Object.assign(cloth, { src: `${FILES}/${picture}`, alt: "", draggable: false });
  const made = el("div", `piece ${className}`, cloth);
  made.dataset.patch = String(placed[0]);
  return lay(made, placed);
}

/** Moves and turns a patch that `piece` has made. @param {HTMLElement} element @param {Piece} placed */
export function lay(element, [patch, face, x, y]) {
  const { size, matrix } = faceOf(patch, face);
  return withVars(element, { x, y, w: size[0], h: size[1], turn: `matrix(${matrix},0,0)` });
}
