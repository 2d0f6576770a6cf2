"""A match's data cut down to what one player could see, for a file that is to be shared."""

import re
from collections.abc import Collection, Iterable, Iterator

from dashboard.viewer.boards import Json

# These quote the source, which shows the hand of the player who copied it.
_QUOTING = {"line_unread": "A line could not be read.", "line_contradicted": "A line does not fit the board."}


def only_view(data: Json, seat: int) -> Json:
    """`match_data` without the other views, the other player's list, and every card that this seat never saw."""
    key, has_source = str(seat), data["viewpoint"] == seat
    patches, tallies = _own_patches(data, key), data["patches"]["tallies"][key]
    steps = [_as_told(step, key, has_source) for step in data["steps"]]
    card = _any_of(data["cards"])
    seen = {name for text in _texts([patches, tallies, steps]) for name in card.findall(text)}

    def masked(items: list[Json], field: str) -> list[Json]:
        return [
            item | {field: card.sub(lambda name: name[0] if name[0] in seen else "a hidden card", item[field])}
            for item in items
        ]

    return data | {
        "view": seat,
        "decks": [name if owner == seat else "" for owner, name in enumerate(data["decks"])],
        "cards": {name: facts for name, facts in data["cards"].items() if name in seen},
        "texts": {name: texts for name, texts in data["texts"].items() if name in seen},
        "steps": steps,
        "variations": [
            line_in_view(line, data, seen)
            for line in data["variations"]
            if line["players"][line["seat"]] == data["players"][seat]
        ],
        "lines": data["lines"] if has_source else {},
        "patches": {"boards": {key: patches}, "tallies": {key: tallies}},
        "findings": masked(masked(data["findings"], "message"), "caveat"),
        "secondLooks": masked(data["secondLooks"], "text"),
        "guesses": None,  # A right guess could not be told from a leak.
        "deckChecks": {owner: check for owner, check in data["deckChecks"].items() if owner == key},
    }


def line_in_view(line: Json, data: Json, seen: Collection[str]) -> Json:
    """A variation as the player who tried it saw it. `data` is the whole match's, and `seen` its cards that they saw.

    The other player's cards were dealt from their hand and list, so it ends where they would show a new one.
    """
    seat = line.get("seat", line["mover"])
    cards, texts = data["cards"] | line["cards"], data["texts"] | line["texts"]
    card, patches = _any_of(cards), _own_patches(line, str(seat))
    steps, shown = list[Json](), set[str]()
    for step, patch in zip((_as_told(each, str(seat), True) for each in line["steps"]), patches, strict=True):
        named = {name for text in _texts([step, patch]) for name in card.findall(text)}
        if steps and step.get("seat") != seat and named - shown - set(seen):
            break
        steps.append(step)
        shown |= named
    is_cut = len(steps) < len(line["steps"])
    return {name: value for name, value in line.items() if name not in ("attempt", "position")} | {
        "view": seat,
        "steps": steps,
        "patches": {"boards": {str(seat): patches[: len(steps)]}},
        "cards": {name: cards[name] for name in sorted(shown - set(seen))},
        "texts": {name: texts[name] for name in sorted(shown - set(seen)) if name in texts},
        "remarks": ["The line is cut short where the opponent would show a hidden card."] * is_cut,
    }


def _own_patches(data: Json, key: str) -> list[Json]:
    boards = data["patches"]["boards"]
    return [shared if own is None else own for own, shared in zip(boards[key], boards["all"], strict=True)]


def _any_of(cards: Iterable[str]) -> re.Pattern[str]:
    # The longest name goes first, so that Iono's Bellibolt does not count as a sight of Iono.
    names = sorted(filter(None, cards), key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names)) or '(?!)'})(?!\w)")


def _as_told(step: Json, key: str, has_source: bool) -> Json:
    text = step.get("as", {}).get(key, step["text"])
    told = {name: value for name, value in step.items() if name != "as"}
    told["text"] = text if has_source else _QUOTING.get(step["kind"], text)
    # The viewer keeps back the line of a step that has wording of its own for this seat.
    return told if text == step["text"] else told | {"as": {key: text}}


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _texts(item)
