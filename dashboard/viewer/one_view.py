"""A match's data cut down to what one player could see, for a file that is to be shared."""

import re
from collections.abc import Iterator

from dashboard.viewer.boards import Json

# These quote the source, which shows the hand of the player who copied it.
_QUOTING = {"line_unread": "A line could not be read.", "line_contradicted": "A line does not fit the board."}


def only_view(data: Json, seat: int) -> Json:
    """`match_data` without the other views, the other player's list, and every card that this seat never saw."""
    key, has_source = str(seat), data["viewpoint"] == seat
    boards, tallies = data["patches"]["boards"], data["patches"]["tallies"][key]
    patches = [shared if own is None else own for own, shared in zip(boards[key], boards["all"], strict=True)]
    steps = [_as_told(step, key, has_source) for step in data["steps"]]
    # The longest name goes first, so that Iono's Bellibolt does not count as a sight of Iono.
    names = sorted(filter(None, data["cards"]), key=len, reverse=True)
    card = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names)) or '(?!)'})(?!\w)")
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
        "lines": data["lines"] if has_source else {},
        "patches": {"boards": {key: patches}, "tallies": {key: tallies}},
        "findings": masked(masked(data["findings"], "message"), "caveat"),
        "secondLooks": masked(data["secondLooks"], "text"),
        "deckChecks": {owner: check for owner, check in data["deckChecks"].items() if owner == key},
    }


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
