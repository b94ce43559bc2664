/** A move in motion: the patch flies to its quilt, and buttons are paid. The tokens walk by CSS. */

import { byId, sign } from "./dom.js";
import { layer, nearSeat } from "./quilts.js";

/** @import { State } from "./types.d.ts" */

const FLIGHT = { duration: 520, easing: "cubic-bezier(.3,0,.2,1)" };
const MOST_COINS = 6;
const still = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {DOMRect} box */
const middle = (box) => [box.left + box.width / 2, box.top + box.height / 2];

/**
 * Call it while the old state is still on show, and call what it returns once the new one is.
 * @param {State} before
 * @param {State["recent"]} moves those that were made since
 */
export function prepare(before, moves) {
  if (still.matches || document.hidden) return () => {};
  /** @type {Map<string | undefined, DOMRect>} */
  const starts = new Map();
  // The patch in hand comes last, so that one's own is sewn where it lies.
  for (const each of document.querySelectorAll("#offer .piece, #track .piece, .held .piece")) {
    const patch = /** @type {HTMLElement} */ (each).dataset.patch;
    if (!starts.has(patch) || each.closest(".held")) starts.set(patch, each.getBoundingClientRect());
  }
  return () => {
    for (const seat of [0, 1]) {
      const sewn = layer(byId(seat === nearSeat() ? "near" : "far"), "sewn").querySelectorAll(".piece");
      for (const each of [...sewn].slice(before.players[seat].sewn.length)) {
        fly(/** @type {HTMLElement} */ (each), starts.get(/** @type {HTMLElement} */ (each).dataset.patch));
      }
    }
    for (const { seat, paid, earned } of moves) {
      const purse = document.querySelector(`.ribbon.of${seat} .sign.button`);
      toss(purse, byId("offer"), paid, 0);
      toss(document.querySelector(`.token.seat${seat}`), purse, earned, FLIGHT.duration);
    }
  };
}

/** @param {HTMLElement} patch @param {DOMRect | undefined} from */
function fly(patch, from) {
  const to = patch.getBoundingClientRect();
  const [[x0, y0], [x1, y1]] = [middle(from ?? to), middle(to)];
  const scale = from ? Math.max(from.width, from.height) / Math.max(to.width, to.height) : 1;
  const start = `translate(${x0 - x1}px,${y0 - y1}px) scale(${scale})`;
  patch.animate({ transform: [start, "scale(1.15)", "none"], offset: [0, 0.75, 1], zIndex: [5, 5, 5] }, FLIGHT);
}

/** @param {Element | null} from @param {Element | null} to @param {number} count @param {number} after */
function toss(from, to, count, after) {
  if (!from?.getClientRects().length || !to?.getClientRects().length) return;
  const ends = [from, to].map((each) => middle(each.getBoundingClientRect()));
  const transform = ends.map(([x, y]) => `translate(${x}px,${y}px)`);
  for (let number = 0; number < Math.min(count, MOST_COINS); number++) {
    const coin = sign("button coin");
    byId("air").append(coin);
    const flight = coin.animate({ transform, opacity: [0, 1, 1, 0] }, { ...FLIGHT, delay: after + 70 * number });
    flight.onfinish = flight.oncancel = () => coin.remove();
  }
}
