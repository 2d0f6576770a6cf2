// The sheets that a reviewer fills in: a match's details, and its export. Each sends what it shows at the click.

import { el, fill, plural } from "./dom.js";

const formField = (label, control) => (
  control.setAttribute("aria-label", label),
  el("label.field", {}, label, control)
);
const formOptions = (pairs, chosen) =>
  pairs.map(([value, text]) => el("option", { value: `${value}`, selected: value === chosen }, text));
const deckKey = (name) => name.trim().replace(/\s+/g, " ").toLowerCase();

export function detailsSheet(replay, _, host) {
  const { details, players, id } = replay.data;
  const decks = [0, 1].map((seat) => deckFields(players[seat], details.decks[seat], details.savedDecks));
  const tags = el("input", { type: "text", value: details.tags, placeholder: "league cup, misplay" });
  const day = el("input", { type: "date", value: details.day, min: "1970-01-02", max: "2999-12-31", required: true });
  const me = el(
    "select",
    {},
    formOptions([...players.entries(), ["neither", "Neither player"]], replay.data.me ?? "neither"),
  );
  const [firstMe, close] = [me.value, () => replay.set({ sheet: null })];

  function onsubmit(event) {
    event.preventDefault();
    host.store({
      action: "details",
      decks: decks.flatMap((deck, seat) => (deck.change() ? [{ seat, ...deck.change() }] : [])),
      tags: tags.value === details.tags ? null : tags.value,
      day: day.value === details.day ? null : day.value,
      me: me.value === firstMe ? null : me.value,
    });
    close();
  }

  const remove = () => (host.store({ action: "remove" }), close());
  const saved = details.savedDecks.map(({ name }) => el("option", { value: name }));
  const form = el(
    "form.fields",
    { onsubmit },
    [replay.me, 1 - replay.me].map((seat) => decks[seat].elements),
    el("datalist", { id: "saved-decks" }, saved),
    formField("Date", day),
    formField("You are", me),
    el("div.wide", {}, formField("Tags", tags)),
    el(
      "div.buttons.wide",
      {},
      el("button.button.primary", { type: "submit" }, "Save"),
      details.isScoresheet && el("a.button", { href: `/scoresheet?match=${id}` }, "Correct the scoresheet"),
      !details.isRemoved && el("button.button", { type: "button", onclick: remove }, "Remove from view"),
    ),
  );
  return ["Match details", form];
}

/** A deck's name and its list. Another name takes that deck's latest list, or none. */
function deckFields(player, deck, savedDecks) {
  const name = el("input", {
    type: "text",
    value: deck.name,
    list: "saved-decks",
    placeholder: "None",
    oninput: offer,
  });
  const list = el("select");

  function offer() {
    const sizes = savedDecks.find((each) => deckKey(each.name) === deckKey(name.value))?.sizes ?? [];
    const isSame = deckKey(name.value) === deckKey(deck.name);
    const versions = sizes.map((size, at) => [at + 1, `Version ${at + 1}, ${plural(size, "card")}`]).reverse();
    const isListed = isSame && deck.version > 0 && deck.version <= sizes.length;
    const own = deck.size > 0 && !isListed ? [["same", `The list that it has, ${plural(deck.size, "card")}`]] : [];
    const chosen = isListed ? deck.version : isSame ? (own[0]?.[0] ?? 0) : sizes.length;
    fill(list, formOptions([...versions, ...own, [0, "No list"]], chosen));
  }

  offer();
  const first = list.value;
  return {
    elements: [formField(`${player}'s deck`, name), formField(`${player}'s list`, list)],
    change: () =>
      (name.value !== deck.name || list.value !== first) && {
        name: name.value,
        version: list.value === "same" ? null : Number(list.value),
      },
  };
}

export function exportSheet(replay, _, host) {
  const views = replay.data.players.map((name, seat) => [seat, `Only what ${name} could see`]);
  const view = el("select", {}, formOptions([["all", "Everything known"], ...views], "all"));
  const anonymous = el("input", { type: "checkbox" });
  const page = () =>
    host.send({
      action: "export_page",
      view: view.value === "all" ? null : Number(view.value),
      anonymous: anonymous.checked,
    });
  const events = () => host.send({ action: "export_events" });
  return [
    "Export this match",
    el("p", {}, el("b", {}, "A web page"), " with this viewer and your notes. It is one file, and opens offline."),
    formField("It holds", view),
    el("label.check", {}, anonymous, "Leave out the players' names"),
    el("div", {}, el("button.button.primary", { onclick: page }, "Download the page")),
    el(
      "p.apart",
      {},
      el("b", {}, "The events"),
      ", for another prizelog to import. This file always has the original log, the names and the notes.",
    ),
    el("div", {}, el("button.button", { onclick: events }, "Download the events")),
  ];
}
