// The bar under the table while a variation is open: what is asked, the buttons of play, and the way back.

import { el, plural, redraw } from "./dom.js";
import { isEnding } from "./picking.js";
import { PLAYING } from "./player.js";
import { icon } from "./symbols.js";
import { closeVariation } from "./variation.js";
import { iconButton, turnName } from "./widgets.js";

const barButton = (sign, text, onclick, { key, disabled, ...flags } = {}) =>
  el("button.button", { flags, onclick, disabled, title: key && `${text} (${key})` }, sign && icon(sign), text);

export function variationBarPart(replay) {
  const element = el("div.variation-bar");

  function render() {
    const { variation } = replay.state;
    element.hidden = !variation;
    if (!variation) return;
    const isPlayed = variation.line.id === PLAYING;
    const [title, words] = isPlayed ? promptOf(replay.player) : captionOf(replay, variation);
    element.dataset.side = variation.side(variation.line.question?.seat ?? variation.line.seat ?? variation.line.mover);
    element.dataset.solved = variation.line.solved ?? "";
    element.ariaBusy = !!replay.player?.busy;
    redraw(
      element,
      el("p.prompt", { role: "status", title: `${title}\n${words}` }, el("b", {}, title), el("span", {}, words)),
      el("div.bar-buttons", {}, isPlayed ? playButtons(replay.player) : lineButtons(replay, variation)),
      iconButton("close", "Back to the match", () => closeVariation(replay)),
    );
  }

  return { element, render };
}

function captionOf(replay, { line }) {
  const { turn, step } = replay.steps[replay.indexOf(line.step)];
  return [
    line.name,
    `A variation, which was not played. It leaves the match at ${turnName(turn).toLowerCase()}, step ${step}.`,
  ];
}

function lineButtons(replay, variation) {
  const { name, step, attempt, position, players, mover } = variation.line;
  const start = attempt ?? (position && { position, players: [players[mover], players[1 - mover]] });
  const playOn = () => replay.player.start({ ...start, name, step }, attempt && variation.state.index);
  return [
    barButton("forward", "Next move", () => variation.move("action", 1), {
      primary: true,
      disabled: variation.state.index === variation.end,
    }),
    replay.player && start && barButton("hand", attempt ? "Play on" : "Try it yourself", playOn),
  ];
}

export const goalText = ({ wins, prizes }) => (wins ? "Win this turn" : `Take ${plural(prizes, "Prize")} this turn`);

function promptOf({ variation, question, picking: { chosen, hint, thinking } }) {
  const { line, state, data } = variation;
  const { goal, bot } = line.attempt;
  if (state.playing) return [variation.sentence(variation.action()[0]), "Click the table to skip ahead."];
  if (state.index < variation.end) return ["An earlier step of your line", "Play from here to drop the later moves."];
  if (goal && !question)
    return line.solved
      ? ["Solved", `${goalText(goal)}: done.`]
      : ["Not this time", `The goal: ${goalText(goal).toLowerCase()}.`];
  if (!question) return [variation.sentence(variation.now), "Your line is over."];
  const title = question.kind !== "action" ? question.title : goal ? goalText(goal) : "Your move";
  const named = bot ? title : `${data.players[question.seat]}: ${title.replace("Your move", "to play")}`;
  if (chosen) return [chosen[0].action, "Click a marked Pokémon."];
  if (thinking) return [named, "Looking for a hint…"];
  if (hint) return [`Hint: ${hint.option.action} ${hint.option.target}`, hint.why];
  if (question.kind === "action") return [named, "Click a card in the hand, or a Pokémon to attack or retreat."];
  const actions = new Set(question.options.filter((option) => !isEnding(option)).map(({ action }) => action));
  const [first] = question.options;
  if (first.from?.startsWith("hand"))
    return [named, `Click a card in the hand to ${first.action.split(" ")[0].toLowerCase()} it.`];
  if (!first.from && (first.card || !first.to)) return [named, "Choose from the tray."];
  return [named, actions.size === 1 ? `${first.action}: click a marked Pokémon.` : "Click a marked Pokémon."];
}

function playButtons(player) {
  const { variation, question, picking } = player;
  const undo = barButton("undo", "Undo", () => player.undo(), { key: "U", disabled: !player.undoStop });
  if (variation.state.index < variation.end)
    return [
      !variation.state.playing &&
        variation.line.stops.length > 0 &&
        barButton("hand", "Play from here", () => player.playFromHere()),
      barButton("last", "To the last move", () => variation.go(variation.end), { primary: true }),
    ];
  if (!question)
    return [undo, barButton("restore", "Try again", () => player.change({ moves: [] }), { primary: true })];
  const [ending, hinted] = [question.options.find(isEnding), picking.hint?.option];
  return [
    undo,
    hinted
      ? barButton("hint", "Play the hint", () => player.choose(hinted), { key: "H", hinted: true })
      : barButton("hint", "Hint", () => player.hint(), { key: "H" }),
    ending &&
      barButton(null, ending.verb === "pass" ? "End turn" : ending.action, () => player.choose(ending), {
        primary: true,
      }),
  ];
}
