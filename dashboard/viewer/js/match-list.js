// The dashboard's list of matches. Each row is a real link, so it can open in a new tab too.

import { capital, el, plural, redraw } from "./dom.js";
import { iconButton } from "./widgets.js";

const MARK_HINTS = {
  sample: "It came with prizelog, and never counts in your own statistics.",
  "linked log": "Another log of the same game is stored. The game counts once.",
  "unread lines": "Some lines could not be read. The replay shows them.",
};

export default function ({ parentElement, data, setTriggerValue }) {
  const list = parentElement.querySelector(".prizelog") ?? parentElement.appendChild(el("div.prizelog"));
  const send = (action, { match, step }) => setTriggerValue("clicked", { action, match, step });
  redraw(
    list,
    el(
      "ul.matches",
      {},
      data.rows.map((row) => el("li", {}, drawMatch(row, send), data.editable && drawActions(row, send))),
    ),
  );
}

function drawMatch(row, send) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    send("open", row);
  };
  const player = (at) =>
    el("span.who", {}, el("b", {}, row.players[at]), row.decks[at] && el("small", {}, row.decks[at]));
  const date = new Date(row.date).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const order = row.first !== null && row.result !== "decided" && `went ${row.first ? "first" : "second"}`;
  const story = [row.result === "decided" && `${row.winner} won`, plural(row.turns, "turn"), order, row.ending].filter(
    Boolean,
  );
  return el(
    "a.match",
    { href: row.url, onclick },
    row.caption && el("span.file", {}, el("b", {}, row.caption[0]), " ", el("span.tag", {}, row.caption[1])),
    el("span.result", { "data-result": row.result }, row.result === "decided" ? "Played" : capital(row.result)),
    el("span.versus", {}, player(0), el("span.prizes", { title: "Prizes taken" }, row.prizes.join(" – ")), player(1)),
    el("span.story", {}, el("span", {}, story.join(" · ")), el("span", {}, drawLabels(row))),
    el("time", { datetime: row.date }, date),
  );
}

function drawLabels({ step, marks, tags, notes }) {
  return [
    step !== null && el("span.tag.strong", {}, `at step ${step}`),
    marks.map((mark) => el("span.tag.strong", { title: MARK_HINTS[mark] }, mark)),
    tags.map((tag) => el("span.tag", {}, tag)),
    notes > 0 && el("span.tag", {}, plural(notes, "note")),
  ];
}

function drawActions(row, send) {
  const button = (action, sign, name) => iconButton(sign, name, () => send(action, row));
  if (!row.removed) return button("remove", "close", "Remove from view");
  const isSample = row.marks.includes("sample");
  return [button("restore", "restore", "Restore"), !isSample && button("purge", "trash", "Purge for good")];
}
