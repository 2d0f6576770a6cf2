"""Errata that change what a card does, written in the notation that `cards show` prints."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

import msgspec

from eventstore.errors import InputError
from eventstore.values import CardFacts, MoveFacts
from replay.engine.cards import Card, Move
from replay.rules import Ruleset
from replay.rules.errata import SCRIPT_KEYS, AttackErratum, Erratum, ScriptErratum, entry_for
from replay.scripts.language import AsPokemon, Grants, Provides, Script, When
from replay.scripts.notation.files import Kind, WrittenScript, script_from
from replay.scripts.notation.reading import MistakeError
from replay.scripts.notation.writing import parts_of, written
from replay.scripts.pool import cards_named

WithScript = TypeVar("WithScript", AttackErratum, ScriptErratum)


def rescripted(card: Card, ruleset: Ruleset) -> Card:
    """The card with the scripts that a ruleset gives it, and its facts as printed. Raises `InputError`."""
    entry = entry_for(CardFacts(card.name), ruleset.cards) if ruleset.cards else None
    erratum = entry and entry[1].of_scripts()
    return _rescripted(card, msgspec.json.encode(erratum)) if erratum else card


def check_scripts(rulesets: Iterable[Ruleset]) -> None:
    """Raise `InputError` now for a mistake in an erratum's script, whether or not any match holds its card."""
    for ruleset in rulesets:
        for name, erratum in ruleset.cards.items():
            for card in cards_named(name):
                rescripted(card, ruleset)
            if scripts := erratum.of_scripts():
                moves: list[tuple[Kind, str, ScriptErratum | None]] = [
                    *(("attack", move, each.of_script()) for move, each in scripts.attacks.items()),
                    *(("ability", move, each) for move, each in scripts.abilities.items()),
                    ("card", name, scripts.text),
                ]
                for kind, move, each in moves:
                    _changed(None, each and msgspec.structs.replace(each, limit=None), kind, move, name)


def without_restated(ruleset: Ruleset, own_cards: Sequence[Card] = ()) -> Ruleset:
    """The ruleset less the errata that repeat a card's own script, as the unedited lines from `cards show` do.

    own_cards: Cards that are not as shipped, for which such a line may be a change after all.
    """
    errata = {}
    for name, erratum in ruleset.cards.items():
        cards = [*cards_named(name), *(card for card in own_cards if entry_for(CardFacts(card.name), {name: None}))]
        played = [card.in_play or card for card in cards]
        rest = msgspec.structs.replace(
            erratum,
            attacks=_moves_changed(erratum.attacks, [move for card in played for move in card.attacks]),
            abilities=_moves_changed(erratum.abilities, [move for card in played for move in card.abilities]),
            text=erratum.text and _keys_changed(erratum.text, [card.script for card in cards]),
        )
        if rest != Erratum():
            errata[name] = rest
    return msgspec.structs.replace(ruleset, cards=errata)


def _moves_changed(errata: dict[str, WithScript], moves: Sequence[Move]) -> dict[str, WithScript]:
    scripts = {
        name: [move.script for move in moves if entry_for(MoveFacts(move.name), {name: None})] for name in errata
    }
    return {name: rest for name, erratum in errata.items() if (rest := _keys_changed(erratum, scripts[name]))}


def _keys_changed(erratum: WithScript, scripts: Sequence[object]) -> WithScript | None:
    """The erratum less the keys that all of these scripts have already, or None if that leaves nothing."""
    if not scripts or not all(isinstance(script, Script) for script in scripts):
        return erratum
    given = msgspec.structs.asdict(erratum) | ({"script": (erratum.script,)} if isinstance(erratum.script, str) else {})
    same = [key for key in SCRIPT_KEYS if all(getattr(_source_of(each), key) == given[key] for each in scripts)]
    rest = msgspec.structs.replace(erratum, **dict.fromkeys(same))
    return None if rest == type(erratum)() else rest


def _source_of(script: object) -> WrittenScript:
    if not isinstance(script, Script):
        return WrittenScript(())
    when = written(script.when) if script.when else ""
    return WrittenScript(tuple(map(written, parts_of(script))), when, script.limit, script.exempt)


@lru_cache(maxsize=1024)
def _rescripted(card: Card, encoded: bytes) -> Card:
    """All copies of a card must be one object, so the erratum is looked up by its bytes."""
    erratum, played = msgspec.json.decode(encoded, type=Erratum), card.in_play or card

    def attack(old: Move) -> Move:
        entry = entry_for(MoveFacts(old.name), erratum.attacks)
        return _move(old, entry[1].of_script() if entry else None, "attack", card.name)

    def ability(old: Move) -> Move:
        entry = entry_for(MoveFacts(old.name), erratum.abilities)
        return _move(old, entry[1] if entry else None, "ability", card.name)

    changed = replace(played, attacks=tuple(map(attack, played.attacks)))
    if erratum.text:
        if "pokemon" in card.tags:
            raise InputError(f"The erratum for {card.name} has `text`. A Pokémon has only `attacks` and `abilities`.")
        changed = _with_text(changed, _changed(card.script, erratum.text, "card", card.name, card.name))
    changed = replace(changed, abilities=tuple(map(ability, changed.abilities)))
    if not card.in_play:
        return changed
    changed.in_piles = replace(card, script=changed.script, in_play=changed)
    return changed.in_piles


def _with_text(card: Card, script: Script | None) -> Card:
    """A Trainer or an Energy card with a new text, and with the Abilities, Energy and HP that this gives it."""
    old, new = (each.others if isinstance(each, Script) else () for each in (card.script, script))
    taken = {part.power.name for part in old if isinstance(part, Grants)}
    granted = [Move(part.power.name, part.power) for part in new if isinstance(part, Grants)]
    card = replace(card, script=script, abilities=(*(m for m in card.abilities if m.name not in taken), *granted))
    provides = [part for part in new if isinstance(part, Provides)]
    if len(provides) == 1:
        card = replace(card, units=(provides[0].type,) * provides[0].units)
    for part in new:
        if isinstance(part, AsPokemon):
            if not card.in_piles:
                raise InputError(f"The erratum for {card.name} cannot make it a Pokémon.")
            card = replace(card, hp=part.hp, prizes=part.prizes)
    return card


def _move(old: Move, erratum: ScriptErratum | None, kind: Kind, card: str) -> Move:
    return replace(old, script=_changed(old.script, erratum, kind, old.name, card)) if erratum else old


def _changed(old: object, erratum: ScriptErratum | None, kind: Kind, name: str, card: str) -> Script | None:
    """A script with the keys that an erratum sets. The rest stay as they are."""
    if erratum is None:
        return None
    source = _source_of(old)
    given = {key: value for key, value in msgspec.structs.asdict(erratum).items() if value is not None}
    place = f"The erratum for {card}" + f", {name}" * (kind != "card")
    try:
        script = script_from(msgspec.structs.replace(source, **given), kind, name)
    except MistakeError as error:
        raise InputError(f"{place}, {error}") from None
    if not erratum.limit or erratum.limit == source.limit:
        return script
    if (kind == "ability" and script.do) or (kind == "attack" and script.limit in ("vstar", "none")):
        return script
    if not any(isinstance(part, When) for part in script.passives):
        raise InputError(f"{place}: `limit` counts the uses of an Ability or of a `When`, and this has neither.")
    # The text goes off by itself, so the limit is on that.
    limited = (
        msgspec.structs.replace(part, limit=script.limit) if isinstance(part, When) else part
        for part in script.passives
    )
    return msgspec.structs.replace(script, passives=tuple(limited))
