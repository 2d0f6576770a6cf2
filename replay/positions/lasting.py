"""Effects that last. A file names one by the text that made it, and the script says what it does and for how long."""

from collections.abc import Iterable, Iterator
from itertools import chain

from msgspec.structs import replace

from eventstore.errors import InputError
from replay.engine.cards import Card, TextKind
from replay.engine.state import LastingEffect
from replay.positions.layout import EffectTable
from replay.rules.validation import nearest
from replay.scripts.language import THEIR_ACTIVE, THIS_ATTACK, BarAttack, During, Modify, Word
from replay.scripts.pool import all_cards

_BARRED = During("their_next_turn", Modify("no_attack", THEIR_ACTIVE, names=(THIS_ATTACK,)))


def texts_of(card: Card) -> Iterator[tuple[str, TextKind, Word]]:
    """Each scripted text, with the name of its attack or Ability, or "" for the card's own."""
    for kind, moves in (("attack", card.attacks), ("ability", (card.in_play or card).abilities)):
        yield from ((move.name, kind, move.script) for move in moves if isinstance(move.script, Word))  # type: ignore[misc]
    if isinstance(card.script, Word):
        yield "", card.text_kind, card.script


def _parts(script: Word) -> list[During]:
    words = (_BARRED if isinstance(word, BarAttack) else word for word in script.walk())
    return [word for word in words if isinstance(word, During)]


def _about(part: During, attack: str) -> object:
    passive = part.passive
    return (
        replace(passive, names=(attack,)) if isinstance(passive, Modify) and THIS_ATTACK in passive.names else passive
    )


def read_effects(table: EffectTable, card: Card, pokemon: int) -> Iterator[LastingEffect]:
    """The effects that an entry stands for, on a Pokémon or, for 0, on a player. `you` are seat 0."""
    texts = {name: (kind, parts) for name, kind, script in texts_of(card) if (parts := _parts(script))}
    by = table.by or next(iter(texts), "") if len(texts) == 1 else table.by
    if by not in texts:
        raise InputError(f"{by or 'the text'} of {card.label} leaves no effect behind.{nearest(by, texts, 0)}")
    kind, parts = texts[by]
    if table.part > len(parts):
        raise InputError(f"{by or card.name} has no part {table.part}.")
    parts = parts[table.part - 1 : table.part] if table.part else parts
    parts = [part for part in parts if part.passive.on.is_particular == bool(pokemon)]
    if not parts:
        where = "on a player, and goes at the top" if pokemon else "on a Pokémon, and goes in its table"
        raise InputError(f"the effect of {by or card.name} is {where}.")
    owner = int(table.owner == "opponent")
    for part in parts:
        turn_of = {"their_next_turn": 1 - owner, "my_next_turn": owner}.get(part.span)
        waits_for = None if turn_of == 0 and not table.new else turn_of
        passive = _about(part, table.attack or by)
        yield LastingEffect(passive, owner, card, by or card.name, kind, pokemon, waits_for, part.span.endswith("turn"))  # type: ignore[arg-type]


def effect_table(effect: LastingEffect, you: int, cards: Iterable[Card]) -> EffectTable:
    """An attack may have been copied, so its text is also looked for on the position's `cards`, and then on any."""
    names = effect.passive.names if isinstance(effect.passive, Modify) else ()
    attack = names[0] if names else ""
    texts = (
        (card, name, _parts(script))
        for card in chain([effect.card], cards, (card for _, card in all_cards()))
        for name, kind, script in sorted(texts_of(card), key=lambda text: text[0] != effect.cause)
        if (kind == "attack") == (effect.kind == "attack")
    )
    for card, name, parts in texts:
        for number, part in enumerate(parts, 1):
            if _about(part, attack) == effect.passive and part.span.endswith("turn") == effect.ends:
                turn_of = {"their_next_turn": 1 - effect.seat, "my_next_turn": effect.seat}.get(part.span)
                if effect.waits_for == turn_of or (effect.waits_for is None and turn_of == you):
                    return EffectTable(
                        card=card.label,
                        by=name,
                        owner="you" if effect.seat == you else "opponent",
                        part=number * (len(parts) > 1),
                        attack=attack if part.passive != effect.passive and attack != name else "",
                        new=effect.waits_for == you,
                    )
    raise InputError(f"The effect of {effect.cause} cannot be written down: no card's script makes it.")
