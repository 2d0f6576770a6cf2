// Two boards side by side, each with its differences from the other marked. It follows the viewer's `board.js`.

export default function ({ data, parentElement }) {
  const cards = cardIndex(data.cards);
  const half = (run, index) =>
    el(
      "figure.run",
      { "data-run": index ? "after" : "before" },
      el("figcaption", {}, el("span.eyebrow", {}, run.title), el("b", {}, run.event), el("span.quiet", {}, run.ending)),
      el(
        "div.stage",
        {},
        drawBoard(run.board, { players: data.players, decks: data.decks, cards, against: data.runs[1 - index].board }),
      ),
    );
  const root = parentElement.querySelector(".fork") ?? parentElement.appendChild(el("div.prizelog.fork", {}));
  fill(root, data.runs.map(half));
}
