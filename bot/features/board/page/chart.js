/** The margin through the game, as a slider, with the mistakes and the branches marked. */

import { byId, el, fill, sign, svg, withVars } from "./dom.js";
import * as study from "./study.js";

const LEAST_SPAN = 12; // points from the top to the bottom
const GRAVE = 6; // points lost, from which a mistake's dot is large

export function start() {
  const chart = byId("chart");
  /** @param {PointerEvent} event */
  const slide = (event) => {
    if (!chart.hasPointerCapture(event.pointerId)) return;
    const { left, width } = /** @type {Element} */ (chart.firstChild).getBoundingClientRect();
    const at = Math.round(Math.max(0, Math.min(1, (event.clientX - left) / width)) * study.shown().total);
    const here = study.place();
    if (at !== here.at || here.line || here.solving) study.go(at);
  };
  chart.addEventListener("pointerdown", (event) => {
    chart.setPointerCapture(event.pointerId);
    slide(event);
  });
  chart.addEventListener("pointermove", slide);
}

function plot() {
  const { margins, marks, total } = study.shown();
  const [high, low] = [Math.max(0, ...margins), Math.min(0, ...margins)];
  const span = Math.max(LEAST_SPAN, high - low);
  /** From the top, as a share. @param {number} margin */
  const y = (margin) => 0.5 + ((high + low) / 2 - margin) / span;
  const course = margins.map((margin, at) => `${at},${y(margin)}`).join(" ");
  // An inner picture clips what it holds, here to one side of the level.
  const sides = [[-1, y(0) + 1], [y(0), 2]].map(([top, height], seat) =>
    svg(
      "svg",
      { y: top, width: total, height, viewBox: `0 ${top} ${total} ${height}`, preserveAspectRatio: "none" },
      svg("polygon", { class: `of${seat}`, points: `0,${y(0)} ${course} ${total},${y(0)}` }),
    ),
  );
  const lines = [`0,${y(0)} ${total},${y(0)}`, course].map((points) => svg("polyline", { points }));
  const dots = marks.map(([at, seat, loss]) =>
    withVars(el("i", `dot of${seat}${loss >= GRAVE ? " large" : ""}`), { at, y: y(margins[at]) }),
  );
  return [svg("svg", { viewBox: `0 0 ${total} 1`, preserveAspectRatio: "none" }, ...sides, ...lines), ...dots];
}

export function paint() {
  const chart = byId("chart");
  const { margins, total, where } = study.shown();
  const forks = [...new Set(study.branches().map((each) => parseInt(each)))];
  fill(chart, [margins, forks, location.pathname], () => [
    el("div", "plot", ...plot(), ...forks.map((at) => withVars(el("i", "fork"), { at })), el("i", "thumb")),
    sign("seat0"),
    sign("seat1"),
    el("span", "where"),
  ]);
  const { at } = study.place();
  withVars(chart, { total, here: at });
  Object.assign(chart, { ariaLabel: where, ariaValueMax: total, ariaValueNow: at, ariaValueText: where });
  const label = /** @type {Element} */ (chart.lastChild);
  if (label.textContent !== where) label.textContent = where;
}
