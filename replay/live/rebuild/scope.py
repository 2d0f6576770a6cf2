"""One use of an effect, and where each of its lines may take its cards from."""

from collections import Counter

from replay.board import names
from replay.live.rebuild.acts import Act, Origin
from replay.live.rebuild.cast import Cast
from replay.live.rebuild.effects import Effect, parse_origins, usual_origins
from replay.live.rebuild.plays import Scene, name_in
from replay.live.statements import Statement

_EITHER_SIDE = parse_origins("play or opponent play")
_ON_THE_ATTACKER = Effect({"counters": (parse_origins("active play"),)})
_ON_OWN_POKEMON = Effect({"counters": (parse_origins("play"),)})


class Scope:
    """The effect that a scene's lines belong to.

    user: Who used it, and `pokemon` is the Pokémon that did, if one did.
    shared: It is a Stadium's or a reaction's, so the players that its lines name prove nothing.
    """

    def __init__(
        self,
        cast: Cast,
        lines: list[Statement],
        user: int,
        cause: str = "",
        effect: Effect = Effect(),  # noqa: B008 - it is frozen
        pokemon: str = "",
        *,
        shared: bool = False,
    ) -> None:
        self.cast, self.lines, self.user, self.cause, self.effect = cast, lines, user, cause, effect
        self.pokemon, self.shared = pokemon, shared
        self._lines_so_far: Counter[str] = Counter()

    def has(self, trait: str) -> bool:
        return trait in self.effect.traits

    def searches(self) -> bool:
        return self.has("search") or any(line.kind == "shuffled" and line.place == "deck" for line in self.lines)

    def place(self, act: Act, line: Statement, verb: str) -> Act:
        """Give an act that moves cards its possible origins."""
        if not line.sub and verb in ("attached", "evolved", "benched"):
            act.seat, act.source = line.seat or 0, "hand"
            return act
        key = "discarded" if verb == "to_discard" else verb
        stated = self.effect.origins_of(key, self._lines_so_far[key])
        later = act.kind == "move" and self._lines_so_far[key] > 0  # a cost and an effect can print alike
        ranked = [*stated, *parse_origins(self._evident(line, verb)), *usual_origins(verb)]
        printed = line.seat if line.owner is None else line.owner
        # A wrong name is nearly always the user's, so the other player's name can be believed.
        theirs = printed != self.user and not self.shared
        origins = [self._sided(origin, line, theirs) for origin in ranked if self._can_be(origin, line)]
        if not line.cards and verb in ("drew", "to_deck"):
            origins.sort(key=self._would_be_shown)
        distinct: dict[tuple[str, str], Origin] = {}
        for origin in origins:
            distinct.setdefault(origin[:2], origin)
        act.origins = tuple(distinct.values())
        act.stated = len({self._sided(origin, line, theirs)[:2] for origin in stated if self._can_be(origin, line)})
        if ranked[0].whose != "each":
            act.habit = f"{self.cause}/{self.effect.name}/{verb}/{theirs}/{later}"
        self._lines_so_far[key] += 1
        return act

    def aim(self, act: Act, printed: int | None, verb: str) -> Act:
        """Give an act that places or lifts damage counters its possible owners."""
        stated = self.effect.origins_of(verb, 0)
        trusted = self.cast.true_owners or any(
            line.owner == 1 - self.user for line in self.lines if line.kind.startswith("counters")
        )
        if not self.shared and (trusted or printed != self.user):
            whose = "own" if printed == self.user else "opponent"
            spot = next((origin.spot for origin in stated if origin.whose == whose), None)
            stated = (Origin("own" if printed == self.user else "opponent", "play", spot),)
        own_first = verb == "lifted" or any(line.kind in ("attached", "evolved") for line in self.lines)
        act.origins = tuple(dict.fromkeys([*stated, *(_EITHER_SIDE if own_first else _EITHER_SIDE[::-1])]))
        act.stated, act.habit = len(stated), "" if trusted else f"{self.cause}/{self.effect.name}/{verb}"
        act.each = any(origin.whose == "each" for origin in self.effect.origins_of(verb, 0))
        return act

    def _evident(self, line: Statement, verb: str) -> str:
        """What the scene's other lines suggest."""
        draws = [other for other in self.lines if other.kind == "drew"]
        if verb in ("benched", "attached", "evolved"):
            if any(other.kind == "shuffled" for other in self.lines):
                return "deck"
            # An Ability that attaches and then draws makes up for a card from the hand. A Fossil plays itself.
            return "hand" if (self.pokemon and draws) or names(line.cards) == [self.cause] else ""
        shuffled = {other.seat for other in self.lines if other.kind == "shuffled" and other.place == "hand"}
        if len(shuffled) == 2 or len({bool(draw.cards) for draw in draws}) == 2:
            whose = "each"
        else:
            whose = "opponent" if shuffled == {1 - self.user} else ""
        if verb == "drew":
            return f"{whose} deck"
        pays_to_draw = draws and draws[-1].line > line.line
        if self.pokemon in names(line.cards) and not pays_to_draw and line.owner != 1 - self.user:
            return "play"
        if names(line.cards) == [self.cause] and verb.startswith("to_"):  # a Trainer that goes elsewhere once played
            return "discard"
        if verb in ("to_deck", "to_hand") and any(other.place == "prizes" for other in self.lines):
            return "prizes"
        if verb == "to_deck" and draws and draws[-1].line >= line.line:
            return f"{whose} whole hand" if whose or shuffled else "hand"
        if verb == "to_lost_zone" and not (self.pokemon or draws) and len(self.lines) > 2 and line is self.lines[1]:
            return "hand"  # a Trainer's cost comes before its effect
        if verb == "discarded" and not self.searches() and any(_refills(line, draw) for draw in draws):
            return "whole hand"
        return "stadium or play or opponent play" if verb == "discarded" and self.shared and not draws else ""

    def _can_be(self, origin: Origin, line: Statement) -> bool:
        cast = self.cast
        match origin.area:
            case "play":
                moved = (card for other in self.lines if other.kind in (line.kind, "moved") for card in other.cards)
                return any(card.name in cast.pokemon for card in moved) or bool(self.pokemon and not line.cards)
            case "attached":
                return bool(line.cards) and all(card.name in cast.attachments for card in line.cards)
            case "stadium":
                return len(line.cards) == 1 and line.cards[0].name in cast.stadiums
            case "discard":
                return bool(line.cards)
        return True

    def _sided(self, origin: Origin, line: Statement, theirs: bool) -> Origin:
        if origin.whose == "each":
            return origin._replace(whose="own" if self._whose_shown(line) == self.user else "opponent")
        return origin._replace(whose="opponent") if theirs and origin.whose == "own" else origin

    def _whose_shown(self, line: Statement) -> int | None:
        """Whose line this is, of an effect on both hands. The log lists the exporter's cards and hides the other's."""
        if self.cast.viewpoint is not None:
            return self.cast.viewpoint if line.cards else 1 - self.cast.viewpoint
        alike = [other for other in self.lines if (other.kind == "drew") == (line.kind == "drew") and other.count]
        named_apart = len({other.seat for other in alike}) > 1
        return line.seat if named_apart or line is alike[0] else 1 - self.user

    def _would_be_shown(self, origin: Origin) -> bool:
        seat = self.user if origin.whose == "own" else 1 - self.user
        return seat == self.cast.viewpoint and origin.area in ("hand", "deck")


def _refills(discard: Statement, draw: Statement) -> bool:
    """Whether a draw is too large for the discard before it to be a mere cost."""
    return draw.line >= discard.line and draw.count >= (5 if discard.count > 2 else 7)


def hits_back(scene: Scene, attacker: str) -> bool:
    return bool(attacker) and any(line.kind == "counters_placed" and name_in(line) == attacker for line in scene.subs)


def scope_of(scene: Scene, cast: Cast, turn_seat: int, attacker: str) -> Scope:
    """`attacker` is the Pokémon that has attacked earlier in the same play, if one has."""
    head, lines = scene.head, scene.lines
    user = next((seat for line in lines for seat in (line.seat, line.owner) if seat is not None), turn_seat)
    if hits_back(scene, attacker):  # its lines give the attacker to the other player
        return Scope(cast, lines, turn_seat, head.name, _ON_THE_ATTACKER, shared=True)
    if head.kind in ("used", "attacked") and head.from_pokemon:
        pokemon = head.from_pokemon.name
        effect = cast.effect(pokemon, head.name)
        if copied := next((line.name for line in scene.subs if line.kind == "chose"), ""):
            effect = effect.then(cast.effect(pokemon, copied), copied)
        return Scope(cast, lines, user, head.name, effect, pokemon)
    if head.kind == "activated" and head.name in cast.stadiums:  # it answers what the turn's player has just done
        return Scope(cast, lines, turn_seat, head.name, _ON_OWN_POKEMON.then(cast.effect(head.name), ""), shared=True)
    if head.kind == "activated":
        return Scope(cast, lines, user, head.name, cast.effect(head.name))
    card = head.cards[0].name if head.kind == "played" and head.cards else ""
    if card and head.place is None:
        pokemon = card if card in cast.pokemon else ""
        return Scope(cast, lines, user, card, cast.effect(card), pokemon, shared=card in cast.stadiums)
    return Scope(cast, lines, user, card, shared=head.kind in ("played", "remark"))
