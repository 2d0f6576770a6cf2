// An attack's damage, stage by stage.

import { el, signed } from "./dom.js";

const STAGE_NAMES = {
  base: "Base damage",
  attacker: "On the attacker",
  weakness: "Weakness",
  resistance: "Resistance",
  defender: "On the defender",
};

/** The hits of one attack, to one scale. Each has its `stages`, its `amount` and the name of its `target`. */
export function drawWaterfall(hits) {
  const scale = Math.max(
    ...hits.flatMap(({ amount, stages = [] }) => [amount, ...stages.map(({ total }) => total)]),
    1,
  );
  return el(
    "div.waterfall",
    {},
    hits.map((hit) => drawHit(hit, scale)),
  );
}

function drawHit({ stages = [], amount, target }, scale) {
  const bar = (from, to, kind) => {
    const [left, right] = [Math.max(Math.min(from, to), 0) / scale, Math.max(from, to, 0) / scale];
    return el(
      "span.fall-track",
      {},
      el(`i.${kind}`, { style: `left: ${100 * left}%; width: ${100 * (right - left)}%` }),
    );
  };
  const rows = stages.map(({ stage, change, total, label }, index) => {
    const isType = stage === "weakness" || stage === "resistance";
    const name = isType ? `${STAGE_NAMES[stage]}${label ? ` (${label})` : ""}` : label || STAGE_NAMES[stage];
    const first = index === 0 && stage === "base";
    return el(
      "div.fall",
      { title: label },
      el("span", {}, name),
      bar(total - change, total, first ? "base" : change < 0 ? "less" : "more"),
      el("b", {}, first ? change : signed(change)),
    );
  });
  const total = el("div.fall.total", {}, el("span", {}, `To ${target}`), bar(0, amount, "dealt"), el("b", {}, amount));
  return [rows, total];
}
