/** The time track: the stretch ahead of the tokens, and a thin line for all of it. */

import { byId, el, fill, piece, sign, withVars } from "./dom.js";
import { choiceFor, model, state } from "./model.js";

/** @param {number} space */
function spaceOn(space) {
  if (state().leather.includes(space)) return el("span", "space leather", piece([0, 0, 0, 0]));
  if (model.kit.paydays.includes(space)) return el("span", "space payday", sign("button"));
  return el("span", "space", String(space));
}

/** @param {string} className @param {number} space */
function mark(className, space) {
  return withVars(el("i", className), { space });
}

export function paint() {
  const { players, leather, onTop, me, choices } = state();
  const { lastSpace, paydays } = model.kit;
  const track = byId("track");
  track.ariaLabel = state().track;
  fill(track, location.pathname, () => {
    const tokens = [0, 1].map((seat) => el("b", `token sign seat${seat}`));
    const strip = el("div", "strip", el("div", "spaces"), el("i", "aim"), ...tokens);
    const whole = el("div", "whole", el("div", "marks"), sign("seat0"), sign("seat1"));
    return [el("div", "window", strip), whole];
  });
  const part = (/** @type {string} */ which) => /** @type {HTMLElement} */ (track.querySelector(which));
  fill(part(".spaces"), leather, () => [
    ...Array.from({ length: lastSpace + 1 }, (_, space) => spaceOn(space)),
    el("span", "space finish", sign("flag")),
  ]);
  fill(part(".marks"), leather, () => [
    ...paydays.map((space) => mark("payday", space)),
    ...leather.map((space) => mark("leather", space)),
  ]);
  const spaces = players.map(({ space }) => space);
  withVars(track, { last: lastSpace, from: Math.min(...spaces) });
  spaces.forEach((space, seat) => {
    const shift = spaces[0] === spaces[1] ? (seat === onTop ? 1 : -1) : 0;
    for (const token of track.querySelectorAll(`.seat${seat}`)) {
      withVars(/** @type {HTMLElement} */ (token), { space, shift });
    }
    const token = part(`.token.seat${seat}`);
    if (token.textContent !== String(space)) token.textContent = String(space);
  });
  const aim = (model.passing ? choices?.pass : model.hand && choiceFor(model.hand.patch))?.space;
  part(".aim").className = `aim of${me}`;
  part(".aim").hidden = aim === undefined || aim === spaces[me ?? 0];
  withVars(part(".aim"), { space: aim ?? 0 });
}
