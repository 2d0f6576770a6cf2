"""A card for the engine, made from its facts and the scripts of its wordings."""

import re
from collections.abc import Mapping
from dataclasses import replace

from replay.cards.names import prize_value
from replay.cards.printing import Move as PrintedMove
from replay.cards.printing import Printing
from replay.cards.shipped import DistinctCard
from replay.engine.cards import Card, Move
from replay.scripts.language import BENCHED, SELF, AsPokemon, Grants, Modify, Provides, Remove, Script, ability, card

# A Tera Pokémon's rule is printed on it, but is no Ability.
_TERA = card("Tera", "", Modify("prevent_damage", SELF[BENCHED], own_too=True))
_DISCARD_FROM_PLAY = ability("", "", Remove(SELF, "discard"), limit="none")
_NAME_TAGS = {
    "ex": r" ex$", "mega": r"^Mega .* ex$", "v": r" V(MAX|STAR|-UNION)?$", "vmax": r" VMAX$", "vstar": r" VSTAR$",
    "radiant": r"^Radiant ",
}  # fmt: skip


def build(distinct: DistinctCard, scripts: Mapping[str, Script], label: str, first_stage: str = "") -> Card:
    """Whatever has no script is named in `unscripted`, and so is a fact that the card cannot be played without."""
    facts, wordings = distinct.facts, distinct.wordings
    own = scripts.get(wordings.get("", ""))

    def move(printed: PrintedMove) -> Move:
        damage = int(re.sub(r"\D", "", printed.damage) or 0)
        script = scripts.get(wordings.get(printed.identity, ""))
        return Move(printed.identity, script, printed.cost, damage, printed.damage)

    others = own.others if own else ()
    granted = tuple(Move(part.power.name, part.power) for part in others if isinstance(part, Grants))
    provides = [part for part in others if isinstance(part, Provides)]
    is_pokemon = facts.category == "pokemon"
    built = Card(
        facts.identity,
        facts.kind,
        label,
        printing=next((each.live for each in distinct.prints if each.id == facts.id), "") if is_pokemon else "",
        tags=tags_of(facts) | set(distinct.tags),
        types=facts.types,
        hp=facts.hp or 0,
        evolves_from=facts.evolves_from or "",
        first_stage=first_stage,
        prizes=facts.prizes or 0,
        retreat=facts.retreat or 0,
        weaknesses=facts.weaknesses or (),
        resistances=facts.resistances or (),
        attacks=tuple(map(move, facts.attacks)),
        abilities=(*map(move, facts.abilities), *granted),
        script=_TERA if is_pokemon and "tera" in distinct.tags else own,
        units=(provides[0].type,) * provides[0].units if len(provides) == 1 else facts.types * (not is_pokemon),
        unscripted=(*(name or facts.identity for name in wordings if wordings[name] not in scripts), *_gaps(facts)),
    )
    for part in others:
        if isinstance(part, AsPokemon):
            return _also_a_pokemon(built, part)
    return built


def tags_of(facts: Printing) -> frozenset[str]:
    name, tags = facts.identity, set[str]((facts.category, facts.kind or ""))
    if facts.category == "pokemon":
        tags.update(tag for tag, pattern in _NAME_TAGS.items() if re.search(pattern, name))
        tags.update(
            ["evolution"] * (facts.kind != "basic") + ["rule_box"] * (prize_value(name) > 1 or "radiant" in tags)
        )
    return frozenset(tags - {""} | ({"ace_spec"} if facts.ace_spec else set()))


def _gaps(facts: Printing) -> list[str]:
    if facts.category != "pokemon":
        return [] if facts.kind else ["its kind"]
    lacks_power = facts.identity.endswith(" VSTAR") and len(facts.attacks) + len(facts.abilities) < 2
    gaps = {
        "its stage": not facts.kind or (facts.kind != "basic" and not facts.evolves_from),
        "its HP": not facts.hp,
        "its Weakness": facts.weaknesses is None,
        "its VSTAR Power": lacks_power,
    }
    return [fact for fact, missing in gaps.items() if missing]


def _also_a_pokemon(trainer: Card, how: AsPokemon) -> Card:
    in_piles = replace(trainer, abilities=(), hp=0)
    in_piles.in_play = replace(
        trainer,
        kind="basic",
        tags=frozenset({"pokemon", "basic"}),
        types=("colorless",),
        hp=how.hp,
        prizes=how.prizes,
        abilities=(*trainer.abilities, Move(trainer.name, _DISCARD_FROM_PLAY)),
        in_piles=in_piles,
    )
    return in_piles
