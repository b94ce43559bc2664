/** Short news: for screen readers, and for everyone. */

import { byId, el, line } from "./dom.js";

/** @import { Line } from "./types.d.ts" */

const KEPT = 8;
const TOAST_FOR = 6000;
let hiding = 0;

/** @param {...(string | Node)} parts */
export function say(...parts) {
  const log = byId("spoken");
  log.append(el("div", "", ...parts.flatMap((part) => [part, " "])));
  while (log.children.length > KEPT) log.firstChild?.remove();
}

/** @param {Line[]} lines */
export function toast(lines) {
  byId("toast").replaceChildren(...lines.map(line));
  clearTimeout(hiding);
  hiding = setTimeout(() => byId("toast").replaceChildren(), TOAST_FOR);
}
