/** All that the page knows, and the little that it works out: which squares are taken. */

/** @import { About, Deed, Face, Hand, Kit, Piece, Square, State } from "./types.d.ts" */

export const model = {
  state: /** @type {State | null} */ (null),
  kit: /** @type {Kit} */ ({}),
  about: /** @type {About} */ ({ language: document.documentElement.lang }),
  words: /** @type {Record<string, string>} */ ({}),
  /** The date on which the state came. */
  heardAt: 0,
  online: false,
  /** Deeds that the server has yet to answer. */
  outbox: /** @type {Deed[]} */ ([]),
  hand: /** @type {Hand | null} */ (null),
  passing: false,
};

/** @type {(() => void)[]} */
const painters = [];

/** @param {() => void} painter */
export function onChange(painter) {
  painters.push(painter);
}

export function changed() {
  for (const paint of painters) paint();
}

/** For what runs only while a board is on show. */
export function state() {
  return /** @type {State} */ (model.state);
}

/** @param {number} patch @param {number} face */
export function faceOf(patch, face) {
  return model.kit.patches[patch].faces[face];
}

/** @param {Piece} piece @returns {Square[]} */
export function squaresOf([patch, face, x, y]) {
  return faceOf(patch, face).squares.map(([dx, dy]) => [x + dx, y + dy]);
}

/** @param {Square} square */
export function nameOf([x, y]) {
  return `${"abcdefghi"[x]}${y + 1}`;
}

/** @param {Piece[]} pieces */
export function covered(pieces) {
  return new Set(pieces.flatMap(squaresOf).map(nameOf));
}

/** @param {Piece} piece @returns {Hand} */
export function holding([patch, face, x, y]) {
  const [width, height] = faceOf(patch, face).size;
  return { patch, face, centre: [x + width / 2, y + height / 2] };
}

/** Where the patch in hand lies: on the grid, and inside the quilt. @returns {Piece | null} */
export function ghost() {
  const { hand, kit } = model;
  if (!hand?.centre) return null;
  const { size } = faceOf(hand.patch, hand.face);
  const [x, y] = hand.centre.map((middle, axis) =>
    Math.max(0, Math.min(kit.side - size[axis], Math.round(middle - size[axis] / 2))),
  );
  return [hand.patch, hand.face, x, y];
}

/** The plan as it will be once the server has heard of every change. */
export function plan() {
  let laid = state().plan?.laid ?? [];
  for (const { do: deed, piece } of model.outbox) {
    if (deed === "clear") laid = [];
    if (piece && (deed === "lay" || deed === "lift")) {
      laid = laid.filter(([patch]) => patch !== piece[0]);
      if (deed === "lay") laid.push(piece);
    }
  }
  return laid.filter(([patch]) => state().coming.includes(patch));
}

export function restOfPlan() {
  return plan().filter(([patch]) => patch !== model.hand?.patch);
}

/** What sewing a patch now would lead to, if it can be sewn now. @param {number} patch */
export function choiceFor(patch) {
  const choice = state().choices?.patches[patch];
  return choice && !choice.obstacle ? choice : null;
}

/** A real move may cover planned patches, which then leave the plan. */
export function clashes() {
  const piece = ghost();
  if (!piece) return [];
  const sewn = state().players[state().me ?? 0].sewn;
  const taken = covered(choiceFor(piece[0]) ? sewn : [...sewn, ...restOfPlan()]);
  return squaresOf(piece).filter((square) => taken.has(nameOf(square)));
}

/** The move that is on its way. Until it is answered, nothing else can be picked up. */
export function unconfirmedMove() {
  return model.outbox.find((deed) => ["sew", "pass"].includes(deed.do) && deed.step === state().step);
}

/** @param {Face[]} faces */
export function lying(faces) {
  return faces.findIndex(({ size }) => size[0] >= size[1]);
}
