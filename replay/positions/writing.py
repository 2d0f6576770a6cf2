"""From the engine's state, between two actions of a turn, to a position's text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from replay.engine.cards import UNKNOWN, Card
from replay.engine.state import Memory, Pokemon, Side, State
from replay.positions.checking import cards_of
from replay.positions.lasting import effect_table, texts_of
from replay.positions.layout import (
    SOME_POKEMON,
    EffectTable,
    HappenedTable,
    Pile,
    PokemonTable,
    PositionFile,
    SideTable,
    StadiumTable,
    Used,
)
from replay.rules import BUILT_IN, Ruleset, load_ruleset
from replay.scripts.language import Happened

_LINE_LENGTH = 120
_COUNT_MAX = 60  # of one line, as in a decklist


def write_position(state: State) -> str:
    """The player whose turn it is becomes `you`. Every face in the state is written, and no pile's order."""
    file = msgspec.to_builtins(_Writer(state).file())
    sides = {name: file.pop(name) for name in ("you", "opponent")}
    blocks = [_lines({"turn": state.turn, **file})]
    for (name, table), side in zip(sides.items(), (state.sides[state.seat], state.sides[1 - state.seat]), strict=True):
        blocks.append([f"[{name}]", *_lines({"prizes": 0, "hand": 0, "deck": len(side.deck), **table})])
    return "\n\n".join("\n".join(lines) for lines in blocks) + "\n"


def _lines(table: dict[str, Any]) -> list[str]:
    lines = []
    for key, value in table.items():
        line = f"{key} = {_inline(value)}"
        if isinstance(value, list) and (len(line) > _LINE_LENGTH or (len(value) > 1 and isinstance(value[0], dict))):
            lines += [f"{key} = [", *(f"    {_inline(each)}," for each in value), "]"]
        else:
            lines.append(line)
    return lines


def _inline(value: Any) -> str:
    """A value as TOML writes it on one line. Its texts, numbers and booleans are JSON's."""
    if isinstance(value, dict):
        pairs = (
            f"{key if key.isidentifier() and key.isascii() else _inline(key)} = {_inline(each)}"
            for key, each in value.items()
        )
        return f"{{ {', '.join(pairs)} }}"
    return (
        f"[{', '.join(map(_inline, value))}]"
        if isinstance(value, list | tuple)
        else msgspec.json.encode(value).decode()
    )


class _Writer:
    def __init__(self, state: State) -> None:
        self._state = state
        self._cards = list(dict.fromkeys(card for side in state.sides for card in cards_of(state, side)))
        words = (word for card in self._cards for _, _, script in texts_of(card) for word in script.walk())
        # Most of what has happened matters to no card. Knock Outs matter to many that may yet be drawn.
        self._asked = {"knocked_out", "felled", *(word.what for word in words if isinstance(word, Happened))}

    def file(self) -> PositionFile:
        state = self._state
        counts: dict[Used, int] = {
            "supporter": state.supporters_played, "energy": state.energy_played, "retreat": state.retreats,
            "stadium": state.stadiums_played, "stadium_effect": bool(state.stadium and state.stadium_used),
            "attack": state.attacks,
        }  # fmt: skip
        mine = state.stadium_owner == state.seat
        stadium = StadiumTable(card=state.stadium.label, owner="you" if mine else "opponent") if state.stadium else None
        return PositionFile(
            ruleset=_ruleset(state.rules),
            sudden_death=state.games > 1,
            used=list(Counter(counts).elements()),
            stadium=stadium,
            effects=self._effects(0),
            you=self._side(state.sides[state.seat]),
            opponent=self._side(state.sides[1 - state.seat]),
        )

    def _side(self, side: Side) -> SideTable:
        state = self._state
        assert side.active, "a position lies between two actions"
        in_play, last_turn = {each.id for each in side.team()}, state.turn - 1 - (side.seat != state.seat)
        history = [each for each in state.history if each.seat == side.seat]
        felled = any((each.turn, each.what) == (last_turn, "felled") for each in history)
        if felled:  # The key stands for these.
            history = [
                each
                for each in history
                if each.card is not SOME_POKEMON or each.turn != last_turn or each.what == "took_prizes"
            ]
        usual = state.games == 1 and side.prizes_taken == max(state.rules.prizes - len(side.prizes), 0)
        return SideTable(
            prizes=_pile(side.prizes),
            prizes_taken=None if usual else side.prizes_taken,
            hand=_pile(side.hand),
            deck=_pile(side.deck),
            discard=_pile(side.discard),
            lost_zone=_pile(side.lost_zone),
            knocked_out_last_turn=felled,
            used=[name for id_, name in state.used if side.seat == state.seat and id_ in (0, -side.seat)],
            spent=list(side.spent),
            active=self._pokemon(side.active),
            bench=list(map(self._pokemon, side.bench)),
            happened=list(self._happened([each for each in history if each.pokemon not in in_play])),
        )

    def _pokemon(self, pokemon: Pokemon) -> PokemonTable:
        state = self._state
        return PokemonTable(
            card=pokemon.card.label,
            under=[card.label for card in pokemon.under],
            attached=_listed(pokemon.attached),
            damage=pokemon.damage,
            conditions=list(pokemon.conditions),
            poison=pokemon.poison * ("poisoned" in pokemon.conditions),
            new=pokemon.entered == state.turn,
            used=[name for id_, name in state.used if id_ == pokemon.id],
            effects=self._effects(pokemon.id),
            happened=list(self._happened([each for each in state.history if each.pokemon == pokemon.id], pokemon.card)),
        )

    def _effects(self, pokemon: int) -> list[EffectTable]:
        state = self._state
        return [effect_table(each, state.seat, self._cards) for each in state.effects if each.pokemon == pokemon]

    def _happened(self, history: Sequence[Memory], own: Card | None = None) -> Iterator[HappenedTable]:
        for each in history:
            if each.what in self._asked:
                card = "" if each.card is own else each.card.label
                turns_ago = self._state.turn - each.turn
                yield HappenedTable(
                    what=each.what, turns_ago=turns_ago, card=card, attack=each.name, amount=each.amount
                )


def _pile(cards: Sequence[Card]) -> Pile:
    return len(cards) if all(card is UNKNOWN for card in cards) else _listed(cards)


def _listed(cards: Sequence[Card]) -> list[str]:
    """Sorted, so as to give away no order."""
    counts = Counter(card.label for card in cards if card is not UNKNOWN)
    lines = [
        f"{part} {label}" if (part := min(left, _COUNT_MAX)) > 1 else label
        for label, count in sorted(counts.items())
        for left in range(count, 0, -_COUNT_MAX)
    ]
    unknown = len(cards) - counts.total()
    return [*lines, f"{unknown} unknown"] if unknown else lines


def _ruleset(rules: Ruleset) -> str | dict[str, Any]:
    if rules.name in BUILT_IN and load_ruleset(rules.name).values() == rules.values():
        return "standard" if rules.name == "standard" else rules.name  # Only the very default is left out.
    standard = load_ruleset("standard").values()
    return {key: value for key, value in rules.values().items() if value != standard.get(key)}
