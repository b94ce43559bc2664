/** Dragging a patch. A press that hardly moves is left to become a click. */

import { byId, lay, piece, withVars } from "./dom.js";
import * as hand from "./hand.js";
import { changed, ghost, model, faceOf } from "./model.js";
import { patchOn } from "./quilts.js";

/** @import { Hand, Square } from "./types.d.ts" */

const LEAST = 7; // pixels, before a press is a drag
const ABOVE_FINGER = 26;
const OVERHANG = 0.9; // squares by which a patch's middle may be outside the quilt

/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {number} patch
 * @property {Square} from
 * @property {boolean} onQuilt
 * @property {number} scrolls the axis on which a swipe from here scrolls the circle, or -1
 * @property {Hand | null} [before] the hand as it was, in case the drag is cancelled
 * @property {HTMLElement} [flying]
 * @property {Square} [offset] from the pointer to the patch's middle
 */

/** @type {Press | null} */
let press = null;
let wasDragged = false;

export function start() {
  byId("board").addEventListener("pointerdown", down);
  addEventListener("pointermove", move);
  // Otherwise Chrome takes a quick drag for a fling, and spends the next tap on stopping that.
  addEventListener("touchmove", (event) => press?.flying && event.preventDefault(), { passive: false });
  addEventListener("pointerup", up);
  addEventListener("pointercancel", (event) => event.pointerId === press?.pointer && cancel());
  for (const name of ["blur", "pagehide", "resize"]) addEventListener(name, cancel);
  document.addEventListener("visibilitychange", cancel);
  addEventListener("contextmenu", (event) => press && event.preventDefault());
  // The click that ends a drag would turn the patch.
  addEventListener("click", (event) => wasDragged && event.detail && event.stopPropagation(), true);
  addEventListener("pointerdown", () => (wasDragged = false), true);
}

/** @param {PointerEvent} event */
function down(event) {
  if (!event.isPrimary || event.button) return;
  cancel();
  if (!hand.mayHold()) return;
  const target = /** @type {HTMLElement} */ (event.target);
  const card = /** @type {HTMLElement | null} */ (target.closest(".card[data-patch]"));
  const square = target.closest("#near [data-square]");
  const patch = card ? Number(card.dataset.patch) : square && (patchOn(square) ?? model.hand?.patch);
  if (typeof patch !== "number") return;
  const pans = card && event.pointerType !== "mouse" ? getComputedStyle(card).touchAction : "";
  const scrolls = ["pan-x", "pan-y"].indexOf(pans);
  press = { pointer: event.pointerId, patch, from: [event.clientX, event.clientY], onQuilt: !card, scrolls };
}

function cloth() {
  const box = /** @type {Element} */ (document.querySelector("#near .cloth")).getBoundingClientRect();
  return { left: box.left, top: box.top, cell: box.width / model.kit.side };
}

/** @param {Press} held @param {PointerEvent} event */
function lift(held, event) {
  hand.take(held.patch);
  if (model.hand?.patch !== held.patch) return;
  const { left, top, cell } = cloth();
  const { face, centre } = model.hand;
  const height = faceOf(held.patch, face).size[1] * cell;
  held.before = { ...model.hand };
  // On the quilt it keeps its place beside the pointer, so that a short drag is a short step.
  if (held.onQuilt && centre) held.offset = [left + centre[0] * cell - held.from[0], top + centre[1] * cell - held.from[1]];
  else held.offset = [0, event.pointerType === "touch" ? -height / 2 - ABOVE_FINGER : 0];
  held.flying = withVars(piece([held.patch, face, 0, 0], "flying"), { cell: `${cell}px` });
  byId("air").append(held.flying);
  document.body.classList.add("dragging");
}

/** @param {PointerEvent} event */
function move(event) {
  if (event.pointerId !== press?.pointer) return;
  const way = [event.clientX - press.from[0], event.clientY - press.from[1]].map(Math.abs);
  if (!press.flying && Math.hypot(...way) > LEAST) {
    if (press.scrolls >= 0 && way[press.scrolls] > way[1 - press.scrolls]) return end();
    lift(press, event);
  }
  if (!press.flying || !press.offset) return;
  // The game may have taken the patch away meanwhile.
  if (model.hand?.patch !== press.patch || !hand.mayHold()) return end();
  const { left, top, cell } = cloth();
  const x = event.clientX + press.offset[0];
  const y = event.clientY + press.offset[1];
  const before = String(ghost());
  /** @type {Square} */
  const centre = [(x - left) / cell, (y - top) / cell];
  const isOver = centre.every((each) => each > -OVERHANG && each < model.kit.side + OVERHANG);
  model.hand.centre = isOver ? centre : null;
  press.flying.style.transform = `translate3d(${x}px,${y}px,0)`;
  if (String(ghost()) !== before) {
    lay(press.flying, [press.patch, model.hand.face, 0, 0]);
    changed();
  }
}

/** @param {PointerEvent} event */
function up(event) {
  if (event.pointerId !== press?.pointer) return;
  const dragged = press.flying && model.hand?.patch === press.patch;
  wasDragged = Boolean(press.flying);
  end();
  if (dragged && ghost()) hand.settle();
  else if (dragged) hand.putBack();
}

/** The system has taken the touch away, so the patch goes back to where it was picked up. */
function cancel() {
  const before = press?.before;
  end();
  if (before && model.hand?.patch === before.patch) {
    model.hand = before;
    changed();
  }
}

function end() {
  press?.flying?.remove();
  press = null;
  document.body.classList.remove("dragging");
}
