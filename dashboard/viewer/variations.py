"""A variation as the browser gets it. It is a small match of its own, which the viewer shows in the match's place."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from dashboard.viewer.boards import Json, board_patches
from dashboard.viewer.card_texts import card_texts
from dashboard.viewer.cards import card_data
from dashboard.viewer.steps import step_data
from eventstore.errors import InputError
from eventstore.events import MatchEvent
from replay import Entry, Match
from replay.cards import Catalogue
from replay.review import story


def variation_data(
    home: Path,
    events: Sequence[MatchEvent],
    first: int,
    *,
    players: tuple[str, str] | None = None,
    described: Collection[str] = (),
) -> Json:
    """What `showVariation` takes, once it is given an `id`, a `name` and the `step` of the match that it leaves.

    events: A match, in which the line is the step `first` on.
    players: In place of those that the events name.
    described: The cards that the match's own data has, which are left out.
    """
    line = Match(events)
    if players:
        line = Match([replace(line.header, players=players), *events[1:]])
    cards = {
        part: {name: card for name, card in each.items() if name not in described}
        for part, each in variation_cards(home, line).items()
    }
    return variation_steps(line, first) | cards


def kept_variations(
    home: Path, entry: Entry, match: Match, rename: Callable[[str], str], described: Collection[str], *, can_play: bool
) -> list[Json]:
    """The lines that the match's notes hold. One that cannot be replayed, as from an edited archive, stays a note.

    can_play: Add what it takes to play on from each.
    """
    found = []
    for note in sorted(entry.notes.values(), key=match.step_of):
        if not (kept := note.variation):
            continue
        with suppress(InputError, msgspec.DecodeError):
            first, second = map(rename, Match(kept.events).header.players)
            line = variation_data(home, kept.events, kept.first, players=(first, second), described=described)
            about = {"id": note.note, "step": match.step_of(note), "seat": kept.seat}
            attempt = {"attempt": msgspec.json.decode(kept.attempt)} if can_play and kept.attempt else {}
            found.append(line | about | attempt | {"remarks": list(map(rename, kept.remarks))})
    return found


def variation_cards(home: Path, line: Match) -> Json:
    return {"cards": card_data(line, Catalogue.open(home)), "texts": card_texts(line, home)}


def variation_steps(line: Match, first: int, held: int = 0) -> Json:
    """The steps from `first` on, after one that shows the table before them.

    held: How many of those the browser has the boards of. They are the slow part, so only the later ones are given.
    """
    steps = story(line)
    start = max(sum(step.step < first for step in steps) - 1, 0)
    rows, opening = step_data(line, steps)[start + 1 :], steps[start]
    mover = line.board(opening.through).turn_seat or 0
    text = f"{line.header.players[mover]} to play."
    table = {"step": opening.step, "turn": opening.turn, "seat": mover, "kind": "laid_out", "text": text}
    held = min(held, len(rows))  # The last board is always sent, since an undo may have changed it.
    after = max(held - 1, 0)  # A patch is made from the board before it.
    boards = board_patches(line, [step.through for step in steps[start + after :]], None)["boards"]
    return {
        "players": line.header.players,
        "mover": mover,
        "steps": [table | {"leads": True}, *rows],
        "lastStep": len(line) - 1,
        "patches": {"boards": {view: patches[held - after :] for view, patches in boards.items()}},
    }
