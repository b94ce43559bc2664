/** Panels over the board or in its place, and the deeds that are asked for with a button. */

import { button, byId, el, line, word } from "./dom.js";
import * as hand from "./hand.js";
import { model, plan, state } from "./model.js";
import { send } from "./socket.js";
import { toast } from "./speech.js";
import * as study from "./study.js";

/** @import { Deed, Panel, PanelButton } from "./types.d.ts" */

const DOUBLE_TAP = 500;
const IN_MENU = ["undo", "pause", "resume", "abort", "ask-resign", "rematch", "next", "rivalry", "standings", "lesson", "play-on"];

const dialog = /** @type {HTMLDialogElement} */ (byId("panel"));
let lastClick = -Infinity;
let clickBefore = -Infinity;
/** @type {(path: string) => void} */
let go;

/** @param {typeof go} navigate */
export function start(navigate) {
  go = navigate;
  addEventListener("click", (event) => ([clickBefore, lastClick] = [lastClick, event.timeStamp]), true);
  dialog.addEventListener("click", (event) => event.target === dialog && guarded(close)());
}

/**
 * For a button that acts at once. It may have come where a finger is about to tap a second time.
 * @param {() => void} action
 */
export function guarded(action) {
  return () => void (lastClick - clickBefore >= DOUBLE_TAP && action());
}

/** Unlike a move, these must not happen minutes later. @param {Deed} deed */
export function ask(deed) {
  if (!model.online) toast([[["text", word("nothingSent")]]]);
  else if (!model.outbox.some((each) => each.do === deed.do)) send(deed);
}

export function close() {
  dialog.close();
}

/** @param {PanelButton} described */
function press({ do: deed, go: path, step, piece }) {
  close();
  if (path) go(path);
  else if (deed) ask({ do: deed });
  else if (step !== model.state?.step || !hand.mayHold()) return;
  else if (piece) hand.show(piece);
  else if (!model.passing) hand.choosePass();
}

/** @param {PanelButton} described */
function panelButton(described) {
  const made = button(described.label ?? "", described.style ?? "entry", guarded(() => press(described)));
  made.append(...(described.lines ?? []).map(line));
  return made;
}

function linkToTable() {
  const { table } = model.about;
  return table ? [Object.assign(el("a", "", word("table")), { href: table, rel: "noreferrer" })] : [];
}

/** @param {Node[]} content @param {Node[]} buttons */
export function open(content, buttons) {
  const lines = Object.assign(el("div", "lines", ...content), { id: "panel-lines", tabIndex: 0, autofocus: true });
  const row = el("div", "choices", ...buttons, button(word("close"), "", close));
  dialog.replaceChildren(el("div", "sheet", lines, row));
  if (!dialog.open) dialog.showModal();
}

/** @param {Panel} panel */
export function show({ lines, buttons }) {
  open(lines.map(line), buttons.map(panelButton));
}

/** @param {Panel} panel */
export function showScreen({ lines, buttons }) {
  const choices = el("div", "choices", ...buttons.map(panelButton), ...linkToTable());
  byId("screen").replaceChildren(el("i", "sign button"), el("div", "lines", ...lines.map(line)), choices);
}

export function showHelp() {
  const paragraphs = word(model.state?.study ? "howToStudy" : "howTo").split("\n").map((text) => el("p", "", text));
  paragraphs.at(-1)?.classList.add("keys");
  open(paragraphs, []);
}

export function analyse() {
  go(location.pathname.replace("/game/", "/study/"));
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    close();
    toast([[["text", word("copied")]]]);
  } catch {
    open([el("p", "", word("copyIt")), el("p", "address", location.href)], []);
  }
}

function forStudy() {
  const prune = button(word("prune"), "", guarded(() => (close(), study.prune())));
  return [button(word("link"), "", copyLink), ...(study.branches().length ? [prune] : [])];
}

export function showMore() {
  const { can, heading, me } = state();
  const deeds = [
    ...(plan().length ? ["clear"] : []),
    ...IN_MENU.filter((deed) => can.includes(deed)),
    ...(me === null || state().study ? [] : ["games"]),
    ...(model.about.signedIn ? ["sign-out"] : []),
  ];
  const buttons = deeds.map((deed) => panelButton({ label: word(deed), do: deed, style: "" }));
  if (state().study) buttons.splice(can.length, 0, ...forStudy());
  const steps = state().plan?.steps ?? [];
  open([...heading, ...steps].map(line), [...buttons, button(word("help"), "", showHelp), ...linkToTable()]);
}

/** The far quilt, large. */
export function showQuilt() {
  const quilt = /** @type {HTMLElement} */ (byId("far").firstChild?.cloneNode(true));
  open([el("div", "frame", quilt)], []);
}
