"""One use of an effect: who used what, and which lines belong to it."""

from msgspec import Struct

from replay.live.rebuild.cast import Cast
from replay.live.rebuild.effects import NO_EFFECT, ZoneEffect, parse_origins
from replay.live.rebuild.plays.scenes import Scene, name_in
from replay.live.statements import Statement

_ON_THE_ATTACKER = ZoneEffect({"counters": (parse_origins("active play"),)})
_OFF_THE_ACTIVE = ZoneEffect({"attached": (parse_origins("active attached"),)})
_ON_OWN_POKEMON = ZoneEffect({"counters": (parse_origins("play"),)})


class Scope(Struct, gc=False):
    """The effect that a scene's lines belong to.

    kinds: The kind of each line.
    user: Who used it, and `pokemon` is the Pokémon that did, if one did.
    shared: It is a Stadium's or a reaction's, so the players that its lines name prove nothing.
    """

    lines: list[Statement]
    kinds: list[str]
    user: int
    cause: str = ""
    effect: ZoneEffect = NO_EFFECT
    pokemon: str = ""
    shared: bool = False

    def has(self, trait: str) -> bool:
        return trait in self.effect.traits

    def has_several(self, *kinds: str) -> bool:
        """Whether more than one line is of these kinds."""
        return sum(map(self.kinds.count, kinds)) > 1


def hits_back(scene: Scene, attacker: str) -> bool:
    return any(line.kind == "counters_placed" and name_in(line) == attacker for line in scene.subs)


def scope_of(scene: Scene, cast: Cast, turn_seat: int, attacker: str) -> Scope:
    """`attacker` is the Pokémon that has attacked earlier in the same play, if one has."""
    head, lines = scene.head, scene.lines
    kinds: list[str] = [line.kind for line in lines]
    user = _first_named(lines, turn_seat)
    # A counter-attack's lines give the attacker to the other player. A Stadium's counters may be for a namesake.
    if attacker and head.name not in cast.stadiums and hits_back(scene, attacker):
        return Scope(lines, kinds, turn_seat, head.name, _ON_THE_ATTACKER, shared=True)
    match head.kind:
        case "played" if head.cards and head.place is None:
            card = head.cards[0].name
            pokemon = card if card in cast.pokemon else ""
            return Scope(lines, kinds, user, card, cast.effect(card), pokemon, card in cast.stadiums)
        case "played" | "remark":
            return Scope(lines, kinds, user, head.cards[0].name if head.cards else "", shared=True)
        case "used" | "attacked" if head.from_pokemon:
            pokemon = head.from_pokemon.name
            effect = cast.effect(pokemon, head.name)
            if "chose" in kinds and (copied := lines[kinds.index("chose")].name):
                effect = effect.then(cast.effect(pokemon, copied), copied)
            return Scope(lines, kinds, user, head.name, effect, pokemon)
        case "activated" if head.name in cast.stadiums:  # it answers what the turn's player has just done
            effect = _ON_OWN_POKEMON.then(cast.effect(head.name), "")
            return Scope(lines, kinds, turn_seat, head.name, effect, shared=True)
        case "attached" if head.sub and user != turn_seat:  # it stood under a Knock Out line
            return Scope(lines, kinds, user, effect=_OFF_THE_ACTIVE)
        case "activated":
            return Scope(lines, kinds, user, head.name, cast.effect(head.name))
    return Scope(lines, kinds, user)


def _first_named(lines: list[Statement], otherwise: int) -> int:
    for line in lines:
        if (seat := line.owner if line.seat is None else line.seat) is not None:
            return seat
    return otherwise
