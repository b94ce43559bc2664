/** The row of buttons. Its places stay put, and hold what suits the moment. */

import { byId, word } from "./dom.js";
import * as hand from "./hand.js";
import { model, state, unconfirmedMove } from "./model.js";
import { ask, guarded, showHelp, showMore } from "./panels.js";
import * as study from "./study.js";

/** In a study, leather that is yet to be put on the quilt leaves the other buttons in place. */
function isBusy() {
  return Boolean(model.hand && (model.hand.patch || model.hand.centre)) || model.passing;
}

/** @returns {ReturnType<typeof main>} */
function onwardInStudy() {
  const { line, solving, right, mistakes } = study.shown();
  if (solving && !line) return [word("sew"), null];
  if (solving && !right) return [word("try-again"), right === null ? null : guarded(study.back)];
  if (line && !solving) return [word("to-game"), guarded(study.toGame)];
  return [word("next-mistake"), mistakes.length ? (solving ? guarded(study.nextMistake) : study.nextMistake) : null];
}

/** @returns {[label: string, action: (() => void) | null]} */
function main() {
  const { can, result, choices, plan } = state();
  const prospect = hand.prospect();
  if (unconfirmedMove()) return [word("sending"), null];
  if (state().study && !isBusy()) return onwardInStudy();
  if (prospect) return [word(prospect[0]), prospect[1] ? hand.act : null];
  if (result?.nextLevel && can.includes("rematch")) {
    const { label, level } = result.nextLevel;
    return [label, guarded(() => ask({ do: "rematch", level }))];
  }
  const onward = ["rematch", "next"].find((deed) => can.includes(deed));
  if (onward && !choices) return [word(onward), guarded(() => ask({ do: onward }))];
  return [plan ? word("sew") : "", null];
}

/** @type {Record<string, () => void>} */
const TOOLS = {
  rotate: () => hand.turn("rotate"),
  flip: () => hand.turn("flip"),
  suggest: hand.suggest,
  hint: guarded(() => ask({ do: "hint" })),
  undo: guarded(() => ask({ do: "undo" })),
  help: showHelp,
  log: () => ask({ do: "log" }),
  "put-back": hand.putBack,
  more: showMore,
  back: study.back,
  forward: study.forward,
  solve: study.solve,
  reveal: study.toGame,
};

export function start() {
  for (const [id, action] of Object.entries(TOOLS)) {
    byId(id).addEventListener("click", () => byId(id).ariaDisabled === "true" || action());
  }
  byId("act").addEventListener("click", () => main()[1]?.());
}

/** @param {string} id @param {string} label @param {boolean} shown @param {boolean} enabled */
function set(id, label, shown, enabled) {
  const button = byId(id);
  const text = button.querySelector("span") ?? button;
  if (text.textContent !== label) text.textContent = label;
  button.toggleAttribute("hidden", !shown);
  // Unlike `disabled`, this lets a keyboard keep its place.
  if (button.ariaDisabled !== String(!enabled)) button.ariaDisabled = String(!enabled);
}

export function paint() {
  const { can, plan } = state();
  const studied = state().study;
  const putsBack = isBusy();
  const held = studied && !putsBack ? null : model.hand;
  const browses = Boolean(studied && !held);
  const turns = Boolean(held && model.kit.patches[held.patch].faces.length > 1);
  const isIdle = !held && Boolean(plan) && !studied;
  /** @type {[string, boolean, boolean][]} */
  const tools = [
    ["rotate", Boolean(held), turns],
    ["flip", Boolean(held), turns],
    ["suggest", Boolean(held), hand.suggestions().length > 0],
    ["hint", isIdle && can.includes("hint"), true],
    ["help", isIdle && !can.includes("hint"), true],
    ["undo", isIdle, can.includes("undo")],
    ["log", !held && !studied, true],
    ["back", browses, Boolean(studied?.at || studied?.line)],
    ["forward", browses, browses && study.goesOn()],
    ["solve", browses && !studied?.solving, Boolean(studied?.mistakes.length)],
    ["reveal", browses && Boolean(studied?.solving), true],
    ["put-back", putsBack, true],
    ["more", !putsBack, true],
  ];
  for (const [id, shown, enabled] of tools) set(id, word(id), shown, enabled);
  const [label, action] = main();
  set("act", label, Boolean(label), Boolean(action));
  byId("watching").textContent = state().me === null && !state().result ? word("watching") : "";
}
