/** Each player's name, figures and clock. */

import { byId, countDown, el, fill, sign, word } from "./dom.js";
import { model, state } from "./model.js";
import { nearSeat } from "./quilts.js";

const SIGNS = ["button", "income", "empty"];
const SHORT_OF_TIME = 30;

/** @param {number} seat */
function ribbon(seat) {
  const { name, figures, tile, headStart, gap, told } = state().players[seat];
  const shown = figures.map((figure, index) => el("span", "", sign(SIGNS[index]), String(figure)));
  const row = el("span", "figures", ...shown, tile > 0 && el("span", "tile", `7×7 +${tile}`));
  if (gap !== null) row.append(el("span", "gap", "7×7", sign("empty"), String(gap)));
  row.ariaHidden = "true";
  const clock = Object.assign(el("span", "clock"), { role: "timer" });
  const given = headStart > 0 && Object.assign(el("b", "given", sign("flag"), `+${headStart}`), { ariaHidden: "true" });
  const made = el("div", `ribbon of${seat}`, sign(`seat${seat}`), el("span", "who", el("bdi", "name", name), given), clock, row);
  made.append(el("span", "unseen", told));
  made.classList.toggle("lit", (state().result?.winner ?? state().mover) === seat);
  made.classList.toggle("near", seat === nearSeat());
  return made;
}

/** @param {number} seconds */
function spelt(seconds) {
  const whole = Math.ceil(seconds);
  const minutes = Math.floor(whole / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return word("days", { days: Math.floor(hours / 24), hours: hours % 24 });
  if (hours) return word("hours", { hours, minutes: minutes % 60 });
  return `${minutes}:${String(whole % 60).padStart(2, "0")}`;
}

export function paintClocks() {
  document.querySelectorAll("time").forEach(countDown);
  if (!model.state) return;
  const { left, runs } = state().clock;
  left.forEach((seconds, seat) => {
    const clock = document.querySelector(`.ribbon.of${seat} .clock`);
    const gone = runs === seat ? (Date.now() - model.heardAt) / 1000 : 0;
    const now = seconds === null ? null : Math.max(0, seconds - gone);
    const text = now === null ? "" : spelt(now);
    if (clock && clock.textContent !== text) clock.textContent = text;
    clock?.classList.toggle("short", runs === seat && now !== null && now < SHORT_OF_TIME);
  });
}

export function paint() {
  const { players, mover, result, me } = state();
  const source = [players.map(({ name, told }) => [name, told]), mover, result?.winner, me];
  fill(byId("players"), source, () => [ribbon(1 - nearSeat()), ribbon(nearSeat())]);
  paintClocks();
}
