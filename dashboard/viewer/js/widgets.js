// The small pieces that the panels and the controls share.

import { el } from "./dom.js";
import { icon } from "./symbols.js";

export const iconButton = (sign, name, onclick, key) =>
  el("button.tool-button", { "aria-label": name, title: key ? `${name} (${key})` : name, onclick }, icon(sign));

export const topic = (title, ...body) => el("section.topic", { "aria-label": title }, el("h3", {}, title), body);

export const turnName = (turn) => (turn ? `Turn ${turn}` : "Set-up");

/** A row that moves the board to a step. */
export function stepButton(replay, step, sign, seat, ...text) {
  const index = replay.indexOf(step);
  const { turn } = replay.steps[index];
  return el(
    "button.moment",
    {
      "data-side": replay.side(seat),
      "aria-current": index === replay.state.index && "step",
      onclick: () => replay.go(index),
    },
    icon(sign),
    el("span", {}, text),
    el("small", {}, turnName(turn)),
  );
}
