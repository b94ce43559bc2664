/** The offer, with Pass, and the rest of the circle. */

import { byId, el, fill, lay, piece, sign, word } from "./dom.js";
import * as hand from "./hand.js";
import { lying, model, plan, state } from "./model.js";

const SIGNS = ["button", "hourglass", "income"];

/** @param {number} patch */
function tapped(patch) {
  if (model.hand?.patch === patch) hand.turn("rotate");
  else hand.take(patch);
}

/** @param {number} patch @param {number} number its place in the circle */
function card(patch, number) {
  const { price, told, faces } = model.kit.patches[patch];
  const obstacle = state().choices?.patches[patch]?.obstacle;
  const figures = price.map((figure, index) => el("span", "", sign(SIGNS[index]), String(figure)));
  // A small card has no room for the income, which the buttons on its patch show.
  const tag = el("span", "price", ...figures.slice(0, number > state().offered ? 2 : 3));
  tag.ariaHidden = "true";
  const made = el(
    "button",
    obstacle ? "card beyond" : "card",
    el("span", "cut", piece([patch, lying(faces), 0, 0])),
    Boolean(patch) && tag,
    el("span", "unseen", patch ? `${word("patch", { number, patch: told })} ${obstacle ?? ""}` : told),
  );
  made.dataset.patch = String(patch);
  // Hints and plans name a patch by this.
  if (patch) made.append(Object.assign(el("span", "slot", String(number)), { ariaHidden: "true" }));
  made.addEventListener("click", () => tapped(patch));
  return made;
}

function passCard() {
  const earns = state().choices?.pass?.earns;
  const gain = earns !== undefined && el("span", "price", el("span", "", `+${earns}`, sign("button")));
  const made = el("button", "card pass", el("b", "", word("pass")), gain);
  made.disabled = earns === undefined;
  made.addEventListener("click", hand.choosePass);
  return made;
}

/** @param {HTMLElement} each */
function mark(each) {
  const patch = Number(each.dataset.patch);
  const inHand = model.hand?.patch === patch ? model.hand : null;
  const face = inHand?.face ?? lying(model.kit.patches[patch].faces);
  each.ariaPressed = String(Boolean(inHand));
  each.classList.toggle("in-plan", plan().some(([planned]) => planned === patch));
  lay(/** @type {HTMLElement} */ (each.querySelector(".piece")), [patch, face, 0, 0]);
}

let marked = "";

export function paint() {
  const { coming, offered, choices, me } = state();
  const offer = byId("offer");
  const rest = byId("coming");
  offer.ariaLabel = word("offer");
  rest.ariaLabel = word("coming");
  const obstacles = Object.entries(choices?.patches ?? {}).map(([patch, each]) => [patch, each.obstacle]);
  const shown = [coming, obstacles, choices?.pass?.earns, me, model.about.language, location.pathname];
  fill(offer, shown, () => [
    ...coming.slice(0, offered).map((patch, index) => card(patch, index + 1)),
    ...(me === null ? [] : [choices?.patches[0] ? card(0, 0) : passCard()]),
  ]);
  fill(rest, coming, () => {
    rest.scrollTo(0, 0);
    return coming.slice(offered).map((patch, index) => card(patch, offered + index + 1));
  });
  // A drag repaints at each square, and changes none of this.
  const source = JSON.stringify([shown, model.hand?.patch, model.hand?.face, model.passing, plan()]);
  if (source === marked) return;
  marked = source;
  for (const each of document.querySelectorAll(".card[data-patch]")) mark(/** @type {HTMLElement} */ (each));
  offer.querySelector(".pass")?.setAttribute("aria-pressed", String(model.passing));
}
