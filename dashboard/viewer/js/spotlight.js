// Beside the Active Pokémon: the card, attack or outcome that the current step belongs to.

import { capital, el, plural } from "./dom.js";
import { cardButton } from "./faces.js";
import { icon } from "./symbols.js";
import { drawWaterfall } from "./waterfall.js";

const nameAt = (replay, { step, seat, pokemon }) =>
  replay.board(replay.indexOf(step)).sides[seat].pokemon?.[pokemon]?.name;

const trainerLight = (step, replay) => {
  const { kind = "trainer" } = replay.cards.of(step.name);
  const known = ["supporter", "item", "tool", "stadium"].includes(kind);
  return { sign: kind === "supporter" ? kind : "card", label: known ? capital(kind) : "Trainer", picture: true };
};

const SPOTLIGHTS = {
  trainer_played: trainerLight,
  stadium_played: () => ({ sign: "stadium", label: "Stadium", picture: true }),
  stadium_used: () => ({ sign: "stadium", label: "Stadium used", picture: true }),
  card_activated: () => ({ sign: "ability", label: "Took effect", picture: true }),
  ability_used: (step, replay) => ({ sign: "ability", label: "Ability", by: nameAt(replay, step) }),
  attack_used: (step, replay) => ({ sign: "attack", label: "Attack", by: nameAt(replay, step) }),
  knocked_out: (step, { data }) => ({ sign: "knockout", label: "Knocked Out", by: data.players[step.seat] }),
  prizes_taken: (step, { data }) => ({
    sign: "prize",
    label: data.players[step.seat],
    name: `Took ${plural(step.amount, "Prize")}`,
  }),
  turn_started: (step, { data }) => ({ sign: "forward", label: `Turn ${step.turn}`, name: data.players[step.seat] }),
  checkup_started: () => ({ sign: "look", label: "Between turns", name: "Pokémon Checkup" }),
  match_ended: (step) => ({ sign: "prize", label: "Result", name: step.text }),
};

export function drawSpotlight(replay) {
  const action = replay.action();
  const [lead] = action;
  const hits = action.filter((step) => step.kind === "damage_dealt");
  const coins = action.filter((step) => step.kind === "coin_flipped");
  const light = SPOTLIGHTS[lead.kind]?.(lead, replay);
  if (!light && !hits.length && !coins.length) return null;
  const { sign = "card", label = "Effect", name = lead.name, by, picture } = light ?? {};
  return el(
    "div.spotlight",
    {
      "data-side": replay.side(lead.kind === "match_ended" ? replay.board().winner : lead.seat),
      "data-kind": lead.kind,
    },
    picture && replay.cards.picture(name),
    el("span.eyebrow", {}, icon(sign), el("span", {}, label)),
    picture ? cardButton(replay.cards, name, "spotlight-name", {}, name) : el("b.spotlight-name", {}, name),
    by && el("span.quiet", {}, by),
    coins.length > 0 &&
      el(
        "div.coins",
        {},
        coins.map(({ name: face }) => el("span.coin", { "data-face": face }, capital(face ?? "unseen"))),
      ),
    hits.length > 0 && drawWaterfall(hits.map((hit) => ({ ...hit, target: nameAt(replay, hit) }))),
  );
}
