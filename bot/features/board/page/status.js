/** The words on the board: what is going on, what a move would lead to, and how it ended. */

import { button, byId, el, fill, line, word } from "./dom.js";
import * as game from "./model.js";
import { model, state } from "./model.js";
import { analyse, ask, guarded } from "./panels.js";

/** @import { Line } from "./types.d.ts" */

/** @type {Record<string, string>} */
const ANSWERS = { allow: "good", refuse: "grave", claim: "grave", "give-time": "good", resume: "good" };

/** @param {string} name @returns {Line} */
const bold = (name) => [["bold", word(name)]];
/** @param {string} name @returns {Line} */
const plain = (name) => [["text", word(name)]];

function winsTile() {
  const ghost = game.ghost();
  const covered = game.covered(ghost ? [ghost] : []);
  return state().choices?.tile.some((gap) => gap.every((square) => covered.has(game.nameOf(square))));
}

/** @param {number} patch @returns {Line[]} */
function inHand(patch) {
  const outlook = game.choiceFor(patch)?.outlook;
  const isLaid = Boolean(game.ghost());
  const trouble = game.clashes().length ? plain("overlaps") : isLaid ? null : plain("placeIt");
  if (!outlook) {
    const obstacle = state().choices?.patches[patch]?.obstacle;
    const isLater = state().coming.indexOf(patch) >= state().offered;
    /** @type {Line} */
    const why = obstacle ? [["text", obstacle]] : plain(isLater ? "notOnOffer" : "turnIt");
    return [bold("onlyPlan"), trouble ?? why];
  }
  if (!patch && !isLaid) return [bold("placeLeather")];
  return [outlook[0], trouble ?? (winsTile() ? [...bold("winsTile"), ["text", " "], ...outlook[1]] : outlook[1])];
}

/** @returns {Line[]} */
function lines() {
  const { choices, turn, recent, plan, me, study } = state();
  if (game.unconfirmedMove()) return [bold("sending")];
  if (model.outbox.some((deed) => deed.do === "hint")) return [bold("thinking")];
  if (model.passing) return choices?.pass?.outlook ?? [];
  // Leather is in hand at once, which must not hide what is told of the move.
  if (study && !model.hand?.patch && !game.ghost()) return study.told;
  if (model.hand) return inHand(model.hand.patch);
  const last = recent.at(-1);
  if (choices) {
    const canBuy = Object.values(choices.patches).some((each) => !each.obstacle);
    return [bold(canBuy ? "dragOrPass" : "mustPass"), ...(last ? [last.told] : [])];
  }
  const news = last && last.seat !== me ? last.told : plan && plain("planAhead");
  const second = plan?.steps.at(-1) ?? news;
  return second ? [...turn, second] : turn;
}

export function paint() {
  const { notices, can, heading, result, request, choices } = state();
  const shown = result ? [] : lines();
  fill(byId("status"), shown, () => shown.map(line));
  fill(byId("heading"), heading, () => heading.map((each) => el("span", "", ...line(each).childNodes)));
  const afterwards = ["analyse", "rivalry", "standings"].filter((deed) => result && can.includes(deed));
  fill(byId("result"), [result?.told, afterwards], () => [
    ...(result?.told.map(line) ?? []),
    el("div", "row", ...afterwards.map((deed) => button(word(deed), "", guarded(deed === "analyse" ? analyse : () => ask({ do: deed }))))),
  ]);
  const isAsked = can.includes("allow");
  const answers = can.filter((deed) => deed in ANSWERS && !(deed === "resume" && isAsked));
  fill(byId("notices"), [notices, answers, request], () => {
    const answer = (/** @type {string} */ deed) =>
      button(word(deed), ANSWERS[deed], guarded(() => ask({ do: deed, about: request ?? undefined })));
    return [...notices.map(line), ...(answers.length ? [el("div", "row", ...answers.map(answer))] : [])];
  });
  const title = (choices || isAsked) && !state().study ? `● ${word("yourTurn")} · Patchwork` : "Patchwork";
  if (document.title !== title) document.title = title;
}
