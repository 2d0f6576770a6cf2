"""Turn the logs of `simulator.py` into prizelog's events: `python convert.py FOLDER > events.jsonl`.

It writes plain JSON, as a converter in any language would.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Event = dict[str, Any]

DRAWS = {"setup": "opening_hand", "turn": "turn"}
ENDINGS = {"prizes": "prizes", "bench": "no_pokemon", "deck": "deck_out"}


def convert(log: Path) -> Iterator[Event]:
    first, *rest = (line.split("|") for line in log.read_text(encoding="utf-8").splitlines())
    players = first[1:]
    # `occasion` names the match in a report, and `line` lets each finding point back into the log.
    yield {"type": "match_started", "players": players, "occasion": log.name, "line": 1}
    yield {"type": "turn_order_set", "first": 0, "line": 1}
    for line, (word, player, *fields) in enumerate(rest, 2):
        for event in events_of(word, players.index(player), fields):
            yield event | {"line": line}


def events_of(word: str, seat: int, fields: list[str]) -> Iterator[Event]:
    def event(type_: str, **values: object) -> Event:
        return {"type": type_, "seat": seat, **values}

    match word, *fields:
        case "draw", why, *cards:
            # An effect names its `cause`. Without one, an event is a player's own action or a rule's.
            because = {"reason": DRAWS[why]} if why in DRAWS else {"cause": why}
            yield event("cards_drawn", count=len(cards), cards=faces(cards), **because)
        case "active" | "bench", pokemon, name, printing:
            yield event("pokemon_played", pokemon=int(pokemon), card={"name": name, "printing": printing}, spot=word)
        case "prizes", *cards:
            yield event("prizes_dealt", count=len(cards), cards=faces(cards))
        case "turn", turn:
            yield event("turn_started", turn=int(turn))
        case "trainer", name:
            yield event("trainer_played", card={"name": name})
        case "attach", pokemon, name:
            yield event("card_attached", pokemon=int(pokemon), card={"name": name})
        case "attack", pokemon, name, target, damage:
            yield event("attack_used", pokemon=int(pokemon), name=name)
            # Beside `pokemon`, `seat` is that Pokémon's owner.
            hit = {"seat": 1 - seat, "pokemon": int(target), "attacker": int(pokemon)}
            yield event("damage_dealt", **hit, amount=int(damage), cause=name)
        case "faint", pokemon, name:
            yield event("knocked_out", pokemon=int(pokemon), name=name)
        case "prize", *cards:
            yield event("prizes_taken", count=len(cards), cards=faces(cards))
        case "promote", pokemon:
            yield event("promoted", pokemon=int(pokemon))
        case ("pass",):
            yield event("turn_ended")
        case "win", how:
            yield {"type": "match_ended", "winner": seat, "reasons": [ENDINGS[how]]}
        case _:
            raise ValueError(f"The converter does not know the line {word!r} with {fields}.")


def faces(names: list[str]) -> list[Event]:
    return [{"name": name} for name in names]


if __name__ == "__main__":
    for file in sorted(Path(sys.argv[1]).glob("*.log")):
        for each in convert(file):
            print(json.dumps(each))
