/** The connection, which notices its own death and mends itself, and the deeds that wait on it. */

import { changed, model } from "./model.js";

/** @import { Deed, Message } from "./types.d.ts" */

// In milliseconds. The server sends something every three seconds or so.
const DEAD_AFTER = 7000;
const LOOK_EVERY = 5000;
const AWAY_AFTER = 5 * 60_000;
const LONGEST_WAIT = 4000;

/** @type {WebSocket | null} */
let socket = null;
let heardAt = 0;
let lookedAt = 0;
let touchedAt = Date.now();
let failures = 0;
let retry = 0;
let ended = false;
/** @type {(message: Message, deed?: Deed) => Promise<void>} */
let handle;

/** @param {typeof handle} handler */
export function start(handler) {
  handle = handler;
  setInterval(checkPulse, 500);
  document.addEventListener("visibilitychange", cameOrWent);
  for (const name of ["focus", "online", "pageshow"]) addEventListener(name, cameOrWent);
  addEventListener("offline", lost);
  // A page with an open socket can't be kept for Back and Forward.
  addEventListener("pagehide", lost);
  for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => (touchedAt = Date.now()), true);
  enter();
}

/** Connects to the game that the address now names. A move from before a reload is sent again. */
export function enter() {
  ended = false;
  model.outbox = JSON.parse(remembered()?.getItem(location.pathname) ?? "[]");
  connect();
}

/** Some browsers in private mode refuse even a look at their storage. */
function remembered() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

function keepOutbox() {
  const moves = model.outbox.filter((deed) => deed.do === "sew" || deed.do === "pass");
  if (moves.length) remembered()?.setItem(location.pathname, JSON.stringify(moves));
  else remembered()?.removeItem(location.pathname);
}

export function connect() {
  drop();
  const path = /^\/(game|study)\//.test(location.pathname) ? location.pathname : "/game/none";
  const opened = new WebSocket(`${location.origin.replace("http", "ws")}${path}/socket${location.search}`);
  socket = opened;
  // A timer stands still while a phone sleeps, so the pulse goes by the date.
  heardAt = Date.now();
  let inOrder = Promise.resolve();
  const inTurn = (/** @type {() => unknown} */ job) => {
    inOrder = inOrder.then(async () => void (socket === opened && (await job()))).catch(lost);
  };
  opened.onopen = () => {
    look();
    for (const deed of model.outbox) opened.send(JSON.stringify(deed));
  };
  opened.onmessage = (event) => {
    heardAt = Date.now();
    // A hidden tab's timers are slowed down, but its messages still come.
    if (heardAt - lookedAt > LOOK_EVERY) look();
    inTurn(() => hear(JSON.parse(event.data)));
  };
  opened.onclose = () => inTurn(lost);
}

/** @param {Message} message */
async function hear(message) {
  const deed = model.outbox.find(({ id }) => id === message.done);
  if (deed) {
    model.outbox = model.outbox.filter((each) => each !== deed);
    keepOutbox();
  }
  ended ||= Boolean(message.final);
  const isNews = message.about || message.refused || deed;
  if (isNews) await handle(message, deed);
  if (message.state || message.screen) {
    failures = 0;
    model.online = true;
  }
  if (isNews) changed();
}

function drop() {
  clearTimeout(retry);
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = null;
}

function lost() {
  drop();
  if (ended) return;
  model.online = false;
  changed();
  // At random, so that all boards don't come back at once after a restart.
  retry = setTimeout(connect, Math.min(LONGEST_WAIT, 250 * 2 ** failures++) * (0.5 + Math.random() / 2));
}

function checkPulse() {
  if (socket && Date.now() - heardAt > DEAD_AFTER) lost();
}

function cameOrWent() {
  if (ended) return;
  if (document.hidden) return look();
  touchedAt = Date.now();
  checkPulse();
  if (socket) look(true);
  else connect();
}

/** Says whether the player is looking. Someone who has left the desk is not, and gets their pings. */
function look(renew = false) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  lookedAt = Date.now();
  const visible = !document.hidden && lookedAt - touchedAt < AWAY_AFTER;
  socket.send(JSON.stringify({ do: "look", visible, renew }));
}

/** Its id makes it count once, though it is sent again on each new connection. @param {Deed} deed */
export function send(deed) {
  const id = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(16)).join("");
  const whole = { step: model.state?.step, ...deed, id };
  model.outbox.push(whole);
  keepOutbox();
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(whole));
  changed();
}
