/** Moving about in a study. The browser keeps the branches, and the address names the place. */

import { line } from "./dom.js";
import { changed, model, onChange, state } from "./model.js";
import { send } from "./socket.js";
import { say } from "./speech.js";

/** @import { Piece, Place, Study } from "./types.d.ts" */

const MOVE = 4; // characters
const MOST_BRANCHES = 50;
const LEAST_GAP = 200; // ms between two places that are asked for, which is the server's limit

/** Where the player has got to, while the server has yet to be asked. @type {Place | null} */
let wanted = null;
let askedAt = -Infinity;
let timer = 0;
/** The branch that Next follows. Like each that is kept, it is `at`, a dot, and a line. */
let following = "";
/** For a browser that refuses its storage. @type {Record<string, string[]>} */
const kept = {};

export function start() {
  onChange(ask);
}

export function leave() {
  wanted = null;
  following = "";
}

export function shown() {
  return /** @type {Study} */ (state().study);
}

function asked() {
  return model.outbox.find((deed) => deed.place)?.place;
}

/** Taps add up, however far behind the server is. */
export function place() {
  return wanted ?? asked() ?? shown();
}

export function isOnItsWay() {
  return Boolean(wanted ?? asked());
}

/** The latest comes first. @returns {string[]} */
export function branches() {
  try {
    return JSON.parse(localStorage.getItem(location.pathname) ?? "[]");
  } catch {
    return kept[location.pathname] ?? [];
  }
}

/** @param {string[]} all */
function keep(all) {
  kept[location.pathname] = all;
  try {
    localStorage.setItem(location.pathname, JSON.stringify(all));
  } catch {
    // They last as long as the page.
  }
}

export function prune() {
  keep([]);
  toGame();
}

/** The moves with which branches go on from a place. @param {Place} from */
export function forks({ at, line }) {
  const stem = `${at}.${line}`;
  const moves = branches().filter((each) => each.startsWith(stem)).map((each) => each.slice(stem.length, stem.length + MOVE));
  return [...new Set(moves)].filter(Boolean);
}

/** @param {Place} from */
function next(from) {
  const stem = `${from.at}.${from.line}`;
  const followed = following.startsWith(stem) ? following.slice(stem.length, stem.length + MOVE) : "";
  return followed || (from.line && forks(from)[0]) || "";
}

/** @param {number} at @param {string} line */
export function go(at, line = "", solving = false) {
  const stem = `${at}.${line}`;
  if (solving || !following.startsWith(stem)) following = line && !solving ? stem : "";
  wanted = { at, line, solving };
  wanted.then = next(wanted);
  changed();
}

/** One place at a time, so that a slide along the chart skips what it has left behind. */
function ask() {
  clearTimeout(timer);
  if (!wanted || asked() || !model.state?.study) return;
  const wait = askedAt + LEAST_GAP - Date.now();
  if (wait > 0) return void (timer = setTimeout(ask, wait));
  const place = wanted;
  wanted = null;
  askedAt = Date.now();
  send({ do: "study", place });
}

/** @param {Study} now @param {Study} [before] */
export function arrive(now, before) {
  const { at, line: moves, solving, told } = now;
  const stem = `${at}.${moves}`;
  const isNew = before?.at !== at || before.line !== moves || before.solving !== solving;
  if (String(told) !== String(before?.told)) say(...told.map(line));
  if (!isNew) return;
  if (moves && !solving && !branches().some((each) => each.startsWith(stem))) {
    keep([stem, ...branches().filter((each) => !stem.startsWith(each))].slice(0, MOST_BRANCHES));
  }
  const query = `?at=${at}${moves && `&line=${moves}`}${solving ? "&solving=1" : ""}`;
  try {
    history.replaceState(null, "", location.pathname + query);
  } catch {
    // Safari allows only so many in half a minute.
  }
}

/** Null is a pass. @param {Piece | null} piece */
export function play(piece) {
  const { at, line, solving } = shown();
  go(at, line + (piece?.map((number) => number.toString(36)).join("") ?? "pass"), solving);
}

export function back() {
  const { at, line, solving } = place();
  if (line && !solving) following = following.startsWith(`${at}.${line}`) ? following : `${at}.${line}`;
  if (line) go(at, line.slice(0, -MOVE), solving);
  else if (at) go(at - 1);
}

export function goesOn() {
  const here = place();
  return Boolean(next(here)) || ((here.solving || !here.line) && here.at < shown().total);
}

export function forward() {
  const here = place();
  if (next(here)) go(here.at, here.line + next(here));
  else if (goesOn()) go(here.at + 1);
}

export function toGame() {
  following = "";
  go(place().at);
}

/** @param {number} from */
function mistakeFrom(from) {
  const { mistakes } = shown();
  return mistakes.find((each) => each >= from) ?? mistakes[0];
}

export function nextMistake() {
  following = "";
  go(mistakeFrom(place().at + 1), "", place().solving);
}

/** It begins with the next mistake, since the answer to this one is on show. */
export function solve() {
  go(mistakeFrom(place().at + 1), "", true);
}
