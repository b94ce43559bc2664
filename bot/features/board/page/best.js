/** A study's three best moves: as ghosts on the quilt, and as a list, over the viewer's branches. */

import { button, byId, el, fill, piece, sign, svg, withVars, word } from "./dom.js";
import * as hand from "./hand.js";
import { ghost, model, nameOf, squaresOf } from "./model.js";
import { layer } from "./quilts.js";
import * as study from "./study.js";

/** @import { Piece, Square } from "./types.d.ts" */

const LETTERS = "ABC";
const INSETS = [0.06, 0.16, 0.26, 0.11]; // of a square, by rank, so that outlines which coincide all show
/** @type {Square[]} */
const WAYS = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/** Each side of a square that has no neighbour in the patch, drawn a little inside. @param {Piece} placed @param {number} inset */
function outline(placed, inset) {
  const squares = squaresOf(placed);
  const has = (/** @type {number} */ x, /** @type {number} */ y) => squares.some(([u, v]) => u === x && v === y);
  return squares.flatMap(([x, y]) =>
    WAYS.filter(([dx, dy]) => !has(x + dx, y + dy)).map(([dx, dy]) => {
      const ends = [1, -1].map((way) => {
        const [ax, ay] = [-dy * way, dx * way];
        const reach = 0.5 + (!has(x + ax, y + ay) ? -inset : has(x + ax + dx, y + ay + dy) ? inset : 0);
        return [x + 0.5 + dx * (0.5 - inset) + ax * reach, y + 0.5 + dy * (0.5 - inset) + ay * reach];
      });
      return `M${ends[0]}L${ends[1]}`;
    }),
  ).join("");
}

/** @param {number} rank */
function badge(rank) {
  return el("b", `number rank${rank}`, (LETTERS[rank] ?? "") + (study.shown().best[rank].blamed ? "?" : ""));
}

function ghosts() {
  const { side } = model.kit;
  const shown = study.shown().best.flatMap(({ piece: placed }, rank) => (placed ? [{ placed, rank }] : []));
  const taken = new Set();
  const badges = shown.map(({ placed, rank }) => {
    const others = shown.filter((each) => each.placed !== placed).flatMap((each) => squaresOf(each.placed)).map(nameOf);
    const free = squaresOf(placed).filter((square) => !taken.has(nameOf(square)));
    const [x, y] = free.find((square) => !others.includes(nameOf(square))) ?? free[0] ?? squaresOf(placed)[0];
    taken.add(nameOf([x, y]));
    return withVars(badge(rank), { x, y });
  });
  const paths = shown.map(({ placed, rank }) => svg("path", { class: `rank${rank}`, d: outline(placed, INSETS[rank]) }));
  const cloth = shown.slice(0, 1).filter(({ rank }) => !rank).map(({ placed }) => piece(placed));
  return [...cloth, svg("svg", { viewBox: `0 0 ${side} ${side}` }, ...paths), ...badges];
}

/** A second tap plays it. @param {Piece | null} placed */
function choose(placed) {
  if (!hand.mayHold()) return;
  if (placed ? String(ghost()) === String(placed) : model.passing) hand.act();
  else if (placed) hand.show(placed);
  else hand.choosePass();
}

export function paint() {
  const here = study.shown();
  const { best, final, at, line, solving } = here;
  const quilt = layer(byId("near"), "ghosts");
  fill(quilt, best.map((each) => [each.piece, each.blamed]), ghosts);
  byId("board").classList.toggle("solving", solving);
  quilt.hidden = Boolean(ghost());
  const forks = solving ? [] : study.forks(here);
  const list = byId("best");
  list.ariaLabel = word("bestMoves");
  list.ariaBusy = String(!final);
  fill(list, [best, forks, at, line], () => [
    ...(best.length ? [el("p", "small", sign(`seat${model.state?.mover}`), word("bestMoves"))] : []),
    ...best.map(({ label, worth, piece: placed }, rank) => {
      const made = button("", "option", () => choose(placed));
      made.append(badge(rank), el("b", "worth", worth), el("span", "", label));
      return made;
    }),
    ...forks.map((move, index) => button(word("branch", { number: index + 1 }), "way", () => study.go(at, line + move))),
  ]);
}
