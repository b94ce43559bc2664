/** The keyboard. Tab and Enter reach everything too, without these short cuts. */

import * as hand from "./hand.js";
import { faceOf, ghost, model, state } from "./model.js";
import { focusSquare, focusedSquare } from "./quilts.js";
import * as study from "./study.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Record<string, () => void>} */
const SHORT_CUTS = {
  r: () => hand.turn("rotate"),
  f: () => hand.turn("flip"),
  n: hand.suggest,
  p: hand.choosePass,
  s: hand.act,
  escape: hand.putBack,
  1: () => takeOffered(0),
  2: () => takeOffered(1),
  3: () => takeOffered(2),
};

/** @param {number} slot */
function takeOffered(slot) {
  if (slot < state().offered) hand.take(state().coming[slot]);
}

/** The focus follows the patch in hand. With none, it wanders over the quilt. @param {[number, number]} step */
function arrow([dx, dy]) {
  const focused = focusedSquare();
  if (model.hand && hand.mayHold()) {
    if (ghost()) hand.nudge(dx, dy);
    else hand.placeAt(focused ?? [model.kit.side >> 1, model.kit.side >> 1]);
    const [patch, face, x, y] = ghost() ?? [0, 0, 0, 0];
    const { pin } = faceOf(patch, face);
    focusSquare([x + pin[0], y + pin[1]]);
  } else if (focused) {
    focusSquare([focused[0] + dx, focused[1] + dy]);
  }
}

export function start() {
  addEventListener("keydown", (event) => {
    if (!model.state || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]")) return;
    const shortCut = SHORT_CUTS[event.key.toLowerCase()];
    if (event.key in ARROWS && (model.hand || focusedSquare())) arrow(ARROWS[event.key]);
    else if (model.state.study && ARROWS[event.key]?.[0]) (event.key === "ArrowLeft" ? study.back : study.forward)();
    else if (shortCut && !event.repeat) shortCut();
    else return;
    event.preventDefault();
  });
}
