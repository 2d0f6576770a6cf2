// The win chance, for the slider and for its chart. It is known at the start of each turn, and drawn straight between.

import { el } from "./dom.js";

export const wholePercent = (share) => `${Math.round(share * 100)}%`;

/** The user's chance at each turn's start that may be shown yet. */
export function knownChances(replay) {
  return (replay.data.chances ?? [])
    .filter(({ step }) => replay.knows(step))
    .map(({ step, chance }) => ({ index: replay.indexOf(step), chance: replay.me ? 1 - chance : chance }));
}

export const knownSwings = (replay) => (replay.data.swings ?? []).filter(({ known_from }) => replay.knows(known_from));

/** The chance as the turn on the board began, and that turn's swing if it has one, in words. */
export function chanceInWords(replay, index = replay.state.index) {
  const now = knownChances(replay).findLast((each) => each.index <= index);
  const swing = now && knownSwings(replay).find(({ step }) => replay.indexOf(step) === now.index);
  return swing?.text ?? (now && `${replay.data.players[replay.me]}'s win chance: ${wholePercent(now.chance)}`);
}

/** A line through the chances, with the space between it and 50% in the colour of whoever is ahead. */
export function drawChances(replay, points, x, y) {
  const crossed = points.flatMap((point, at) => {
    const before = points[at - 1];
    if (!before || (before.chance - 0.5) * (point.chance - 0.5) >= 0) return [point];
    const share = (0.5 - before.chance) / (point.chance - before.chance);
    return [{ index: before.index + share * (point.index - before.index), chance: 0.5 }, point];
  });
  const through = (limit) => crossed.map(({ index, chance }) => `${x(index)} ${y(limit(chance, 0.5))}`).join("L");
  const area = (seat, limit) =>
    el("path.chance-area", {
      d: `M${through(limit)}V${y(0.5)}H${x(points[0].index)}Z`,
      "data-side": replay.side(seat),
    });
  return [
    area(replay.me, Math.max),
    area(1 - replay.me, Math.min),
    el("path.chance-line", { d: `M${through((chance) => chance)}` }),
  ];
}
