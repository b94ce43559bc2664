/** What a player can do with a patch. Fingers and keys both come here, and none of it waits. */

import { word } from "./dom.js";
import * as game from "./model.js";
import { changed, model, state } from "./model.js";
import { send } from "./socket.js";
import { say, toast } from "./speech.js";
import * as study from "./study.js";

/** @import { Piece, Square } from "./types.d.ts" */

export function mayHold() {
  return Boolean(model.state?.plan) && !game.unconfirmedMove() && !study.isOnItsWay();
}

/** A planned patch is picked up where it lies. @param {number} patch */
export function take(patch) {
  if (!mayHold()) return;
  if (model.hand?.patch === patch) return;
  // A study has no plans, since any line can simply be played.
  if (state().study && !game.choiceFor(patch)) {
    return state().choices && toast([[["text", state().choices?.patches[patch]?.obstacle ?? word("notOnOffer")]]]);
  }
  // Reaching for a later patch means "and then this one", so the present one stays as a plan.
  if (model.hand && !(game.choiceFor(model.hand.patch) && game.choiceFor(patch))) keepAsPlan();
  const planned = game.plan().find(([each]) => each === patch);
  const face = game.lying(model.kit.patches[patch].faces);
  model.hand = planned ? game.holding(planned) : { patch, face, centre: null };
  model.passing = false;
  changed();
}

/** @param {"rotate" | "flip"} how */
export function turn(how) {
  const { hand } = model;
  if (!hand || !mayHold()) return;
  hand.face = game.faceOf(hand.patch, hand.face)[how];
  adjusted();
}

/** Puts the patch's middle square here, or as near as the edge allows. @param {Square} square */
export function placeAt([x, y]) {
  const { hand } = model;
  if (!hand || !mayHold()) return;
  const { pin } = game.faceOf(hand.patch, hand.face);
  model.hand = game.holding([hand.patch, hand.face, x - pin[0], y - pin[1]]);
  settle();
}

/** @param {number} dx @param {number} dy */
export function nudge(dx, dy) {
  const piece = game.ghost();
  if (!piece || !mayHold()) return;
  model.hand = game.holding([piece[0], piece[1], piece[2] + dx, piece[3] + dy]);
  settle();
}

/** From now on the patch turns about the middle of where it lies. */
export function settle() {
  const piece = game.ghost();
  if (piece) model.hand = game.holding(piece);
  adjusted();
}

function adjusted() {
  changed();
  const piece = game.ghost();
  if (!piece) return;
  const squares = game.squaresOf(piece).map(game.nameOf).join(" ");
  say(word("held", { squares }), game.clashes().length ? word("overlaps") : "");
}

export function suggestions() {
  return (model.hand && game.choiceFor(model.hand.patch)?.suggestions) || [];
}

export function suggest() {
  const all = suggestions();
  if (!all.length || !mayHold()) return;
  const shown = all.findIndex((each) => String(each) === String(game.ghost()));
  show(all[(shown + 1) % all.length]);
}

/** @param {Piece} piece */
export function show(piece) {
  model.hand = game.holding(piece);
  model.passing = false;
  adjusted();
}

/** A planned patch leaves the plan too. Leather stays in hand, since it must be sewn. */
export function putBack() {
  const { hand } = model;
  if (!mayHold()) return;
  if (hand && game.plan().some(([patch]) => patch === hand.patch)) {
    send({ do: "lift", piece: [hand.patch, 0, 0, 0] });
  }
  model.hand = null;
  model.passing = false;
  takeAnyLeather();
  changed();
}

export function choosePass() {
  if (!state().choices?.pass || !mayHold()) return;
  model.passing = !model.passing;
  model.hand = null;
  changed();
}

function keepAsPlan() {
  const piece = game.ghost();
  if (!piece?.[0] || game.plan().some((each) => String(each) === String(piece))) return true;
  const rest = game.restOfPlan();
  const taken = game.covered([...state().players[state().me ?? 0].sewn, ...rest]);
  if (game.squaresOf(piece).some((square) => taken.has(game.nameOf(square)))) return false;
  if (rest.length >= (state().plan?.most ?? 0)) {
    toast([[["text", word("planFull")]]]);
    return false;
  }
  send({ do: "lay", piece });
  return true;
}

/** What the main button would do, and whether it can. @returns {[string, boolean] | null} */
export function prospect() {
  if (model.passing) return ["confirm-pass", true];
  if (!model.hand) return null;
  const fits = Boolean(game.ghost()) && !game.clashes().length;
  return [game.choiceFor(model.hand.patch) ? "sew" : "lay", fits];
}

/** The patch stays in hand until a new state has it sewn, so a move never looks made too soon. */
export function act() {
  const [deed, can] = prospect() ?? [];
  if (!can || !mayHold()) return;
  if (state().study) study.play(game.ghost());
  else if (deed === "confirm-pass") send({ do: "pass" });
  else if (deed === "sew") send({ do: "sew", piece: game.ghost() ?? undefined });
  else if (keepAsPlan()) {
    model.hand = null;
    takeAnyLeather();
    changed();
  }
}

function takeAnyLeather() {
  if (state().choices?.patches[0]) model.hand ??= { patch: 0, face: 0, centre: null };
}

/** After a new state. A patch stays in hand for as long as it is still to come. @param {boolean} moved */
export function follow(moved) {
  const { hand } = model;
  const isLeatherOwed = Boolean(state().choices?.patches[0]);
  const stays = hand?.patch ? state().coming.includes(hand.patch) : isLeatherOwed && !moved;
  if (!stays || !state().plan || (moved && (isLeatherOwed || state().study))) model.hand = null;
  if (moved || !state().choices) model.passing = false;
  takeAnyLeather();
  const unconfirmed = game.unconfirmedMove();
  if (unconfirmed?.piece) model.hand = game.holding(unconfirmed.piece);
}
