/** The two quilts. The near one is the player's own, and has a button for each square. */

import { byId, el, fill, lay, piece, sign, withVars, word } from "./dom.js";
import * as hand from "./hand.js";
import * as game from "./model.js";
import { model, state } from "./model.js";

/** @import { Square } from "./types.d.ts" */

export function nearSeat() {
  return state().me ?? 0;
}

/** @param {Element} square @returns {Square} */
function placeOf(square) {
  const [x, y] = String(square.getAttribute("data-square")).split(",").map(Number);
  return [x, y];
}

/** The patch that a press on a square takes hold of: the one in hand, or a planned one. @param {Element} square */
export function patchOn(square) {
  const name = game.nameOf(placeOf(square));
  const inHand = game.ghost();
  return [...(inHand ? [inHand] : []), ...game.restOfPlan()].find((each) => game.covered([each]).has(name))?.[0];
}

export function focusedSquare() {
  return document.activeElement?.matches("[data-square]") ? placeOf(document.activeElement) : null;
}

/** @param {Square} square */
export function focusSquare(square) {
  const next = /** @type {HTMLElement | null} */ (document.querySelector(`[data-square="${square}"]`));
  if (!next) return;
  document.querySelector("[data-square][tabindex='0']")?.setAttribute("tabindex", "-1");
  next.tabIndex = 0;
  next.focus();
}

/** @param {MouseEvent} event @param {HTMLElement} square */
function tapped(event, square) {
  const under = patchOn(square);
  // A key or a screen reader has no place to tap, and means the square itself.
  if (model.hand && under === model.hand.patch && event.detail) hand.turn("rotate");
  else if (model.hand) hand.placeAt(placeOf(square));
  else if (under !== undefined) hand.take(under);
}

function grid() {
  const range = [...Array(model.kit.side).keys()];
  const rows = range.map((y) => {
    const cells = range.map((x) => {
      const square = el("button");
      Object.assign(square, { role: "gridcell", tabIndex: x + y ? -1 : 0 });
      square.dataset.square = `${x},${y}`;
      square.addEventListener("click", (event) => tapped(event, square));
      return square;
    });
    return Object.assign(el("div", "", ...cells), { role: "row" });
  });
  return Object.assign(el("div", "squares", ...rows), { role: "grid", ariaLabel: word("yourQuilt") });
}

/** @param {HTMLElement} frame @param {number} seat @param {boolean} isPlayed */
function paintQuilt(frame, seat, isPlayed) {
  const { name, sewn, known, told } = state().players[seat];
  const { side } = model.kit;
  fill(frame, [seat, isPlayed, location.pathname], () => {
    const lines = Array.from({ length: side * side }, (_, index) => {
      const [x, y] = [index % side, Math.floor(index / side)];
      const [column, row] = game.nameOf([x, y]);
      return el("i", "", isPlayed && `${y ? "" : column}${x ? "" : row}`);
    });
    const batting = Object.assign(el("div", "batting", ...lines), { ariaHidden: "true" });
    const layers = ["sewn", "ghosts", "planned", "held", "clashes"].map((layer) => el("div", layer));
    const cloth = el("div", "cloth", batting, ...layers, isPlayed && grid());
    return [withVars(el("div", `quilt of${seat}`, cloth), { side })];
  });
  const quilt = /** @type {HTMLElement} */ (frame.firstChild);
  if (!isPlayed) Object.assign(quilt, { role: "img", ariaLabel: `${word("quiltOf", { who: name })}: ${told}` });
  const winner = state().result?.winner === seat;
  fill(layer(frame, "sewn"), [sewn, known, winner], () => [
    ...sewn.map((each, index) => piece(each, index < known ? "" : "fresh")),
    ...(winner ? [sign("rosette")] : []),
  ]);
}

/** @param {Element} frame @param {string} name */
export function layer(frame, name) {
  return /** @type {HTMLElement} */ (frame.querySelector(`.${name}`));
}

/** @param {HTMLElement} frame */
function paintOwn(frame) {
  const planned = game.restOfPlan();
  const numbers = planned.map(([patch]) => state().coming.indexOf(patch) + 1);
  fill(layer(frame, "planned"), [planned, numbers], () =>
    planned.map((each, index) => {
      const [x, y] = game.faceOf(each[0], each[1]).pin;
      const made = piece(each);
      made.append(withVars(el("b", "number", String(numbers[index])), { x, y }));
      return made;
    }),
  );
  const ghost = game.ghost();
  const held = layer(frame, "held");
  fill(held, ghost?.[0] ?? null, () => (ghost ? [piece(ghost)] : []));
  if (ghost) lay(/** @type {HTMLElement} */ (held.firstChild), ghost);
  held.classList.toggle("only-plan", Boolean(ghost && !game.choiceFor(ghost[0])));
  const clashes = game.clashes();
  fill(layer(frame, "clashes"), clashes, () => clashes.map(([x, y]) => withVars(el("i"), { x, y })));
  nameSquares(frame, game.covered(planned));
}

let named = "";

/** @param {HTMLElement} frame @param {Set<string>} planned */
function nameSquares(frame, planned) {
  const sewn = game.covered(state().players[nearSeat()].sewn);
  const squares = frame.querySelectorAll("[data-square]");
  const source = [...sewn, "", ...planned].join();
  if (source === named && squares[0].ariaLabel) return;
  named = source;
  for (const each of squares) {
    const square = game.nameOf(placeOf(each));
    each.ariaLabel = word(sewn.has(square) ? "covered" : planned.has(square) ? "planned" : "free", { square });
  }
}

export function paint() {
  const isPlayed = Boolean(state().plan);
  paintQuilt(byId("near"), nearSeat(), isPlayed);
  paintQuilt(byId("far"), 1 - nearSeat(), false);
  if (isPlayed) paintOwn(byId("near"));
}
