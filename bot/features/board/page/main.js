/** Signing in, taking the server's messages, and painting the page after each change. */

import * as bar from "./bar.js";
import * as best from "./best.js";
import * as chart from "./chart.js";
import { FILES, byId, line, word } from "./dom.js";
import * as drag from "./drag.js";
import * as hand from "./hand.js";
import * as keys from "./keys.js";
import * as market from "./market.js";
import { changed, model, onChange, unconfirmedMove } from "./model.js";
import * as motion from "./motion.js";
import * as panels from "./panels.js";
import * as players from "./players.js";
import * as quilts from "./quilts.js";
import * as socket from "./socket.js";
import { say, toast } from "./speech.js";
import * as status from "./status.js";
import * as study from "./study.js";
import * as track from "./track.js";

/** @import { Deed, Message, State } from "./types.d.ts" */

const TRY_AGAIN = 1500;

/** @param {string} name */
async function file(name) {
  const response = await fetch(`${FILES}/${name}`);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.json();
}

/** @param {() => Promise<void>} attempt */
async function persist(attempt) {
  for (;;) {
    try {
      return await attempt();
    } catch {
      await new Promise((done) => setTimeout(done, TRY_AGAIN));
    }
  }
}

/** A code that is spent does no harm: the browser may have its cookie, and is otherwise told. */
async function signIn() {
  if (!location.hash) return;
  const response = await fetch("/sign-in", { method: "POST", body: location.hash.slice(1, 100) });
  if (response.status === 429 || response.status >= 500) throw new Error(response.statusText);
  history.replaceState(null, "", location.pathname + location.search);
}

/** @param {string} language */
async function speak(language) {
  model.words = await file(`${language}.json`);
  document.documentElement.lang = language;
}

/** @param {string} path */
function go(path) {
  if (path !== location.pathname) history.pushState(null, "", path);
  enter();
}

function enter() {
  Object.assign(model, { state: null, hand: null, passing: false, online: false });
  byId("screen").replaceChildren();
  panels.close();
  study.leave();
  socket.enter();
  changed();
}

/** @param {State} next */
function take(next) {
  const before = model.state;
  const moved = before?.step !== next.step;
  const made = before ? next.moves - before.moves : 0;
  const moves = made > 0 ? next.recent.slice(-made) : [];
  const animate = before && moved && !next.study ? motion.prepare(before, moves) : null;
  Object.assign(model, { state: next, heardAt: Date.now() });
  if (next.study) study.arrive(next.study, before?.study);
  hand.follow(moved);
  changed();
  animate?.();
  if (!before || next.study) return;
  const news = moves.map(({ told }) => told);
  const said = before.notices.map(String);
  news.push(...next.notices.filter((each) => !said.includes(String(each))));
  if (next.result && !before.result) news.push(...next.result.told);
  if (news.length || moved) say(...news.map(line), ...(next.choices ? [word("yourTurn")] : next.turn.map(line)));
}

/** @param {Message} message @param {Deed} [deed] what it answers */
async function handle({ about, state, screen, refused, panel, go: path, reconnect }, deed) {
  // The bot has been upgraded. A plan and an unsent move outlast a reload.
  if (about?.files && about.files !== FILES && !sessionStorage.getItem(about.files)) {
    sessionStorage.setItem(about.files, "loaded");
    return location.reload();
  }
  const here = location.pathname;
  const heard = await Promise.all([
    state && state.kit !== model.state?.kit ? file(state.kit) : model.kit,
    about && about.language !== document.documentElement.lang && speak(about.language),
  ]);
  if (here !== location.pathname) return;
  model.kit = heard[0];
  model.about = about ?? model.about;
  if (state) take(state);
  if (screen) {
    model.state = null;
    panels.showScreen(screen);
  }
  if (refused) toast(refused);
  if (panel && deed) panels.show(panel);
  if (path) go(path);
  if (reconnect) enter();
}

/** The name of the words for a lost connection. @param {State} state */
function cutOff({ clock }) {
  if (unconfirmedMove()) return "unsent";
  return clock.runs !== null && clock.left[clock.runs] !== null ? "ticking" : "offline";
}

function paint() {
  const { state, online } = model;
  byId("board").hidden = !state;
  byId("screen").hidden = Boolean(state);
  const trouble = state ? cutOff(state) : "connecting";
  const told = online ? "" : word(trouble);
  if (byId("line").textContent !== told) byId("line").textContent = told;
  byId("line").className = trouble;
  if (!state) {
    document.title = "Patchwork";
    return;
  }
  byId("board").className = state.result ? "even over" : state.study ? "playing study" : state.plan ? "playing" : "even";
  for (const part of [players, quilts, track, market, status, bar, ...(state.study ? [chart, best] : [])]) part.paint();
}

onChange(paint);
await Promise.all([persist(signIn), persist(() => speak(model.about.language))]);
panels.start(go);
for (const part of [drag, keys, bar, chart, study]) part.start();
byId("far").addEventListener("click", panels.showQuilt);
addEventListener("popstate", () => persist(signIn).then(enter));
setInterval(players.paintClocks, 250);
socket.start(handle);
changed();
