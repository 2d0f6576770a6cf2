"""Where each line of an effect may take its cards from, or put its counters, the likeliest first."""

from functools import lru_cache
from typing import Literal

from replay.boards.board import names
from replay.live.rebuild.acts import Act, Origin
from replay.live.rebuild.cast import Cast
from replay.live.rebuild.effects import Origins, parse_origins, usual_origins
from replay.live.rebuild.plays.scenes import Play
from replay.live.rebuild.to_acts.scope import Scope
from replay.live.statements import Statement

_EITHER_SIDE = parse_origins("play or opponent play")
_Whose = Literal["own", "opponent"]
# A draw of this many cards is too large for the discard before it to be a mere cost.
_NEW_HAND, _NEW_HAND_AFTER_MANY = 7, 5
_COST_MAX = 2


class Clues:
    """What one scene's lines say of each other. Its acts must come in order."""

    def __init__(self, scope: Scope, cast: Cast, play: Play) -> None:
        self._scope, self._cast, self._play = scope, cast, play
        self._lines_so_far: dict[str, int] = {}
        self._draws: list[Statement] = []
        self._hands_shuffled: set[int | None] = set()
        self._with_pokemon: set[str] = set()  # the kinds of line that name a Pokémon card
        self._touches_prizes = self._counts_on_other_side = False
        self.searches = scope.has("search")
        for line in scope.lines:
            self._note(line)

    def _note(self, line: Statement) -> None:
        if line.kind == "drew":
            self._draws.append(line)
        elif line.kind == "shuffled" and line.place == "deck":
            self.searches = True
        elif line.kind == "shuffled" and line.place == "hand":
            self._hands_shuffled.add(line.seat)
        elif line.kind in ("counters_placed", "counters_moved") and line.owner == 1 - self._scope.user:
            self._counts_on_other_side = True
        if line.cards and not self._cast.pokemon.isdisjoint(names(line.cards)):
            self._with_pokemon.add(line.kind)
        if line.place == "prizes":
            self._touches_prizes = True

    def place(self, act: Act, line: Statement, verb: str) -> None:
        """Give an act that moves cards its possible origins."""
        scope, viewpoint = self._scope, self._cast.viewpoint
        key = "discarded" if verb == "to_discard" else verb
        earlier = self._lines_so_far.get(key, 0)
        self._lines_so_far[key] = earlier + 1
        stated = scope.effect.origins_of(key, earlier)
        guessed = parse_origins(self._evident(line, verb))
        # A wrong name is nearly always the user's, so the other player's name can be believed.
        theirs = (line.seat if line.owner is None else line.owner) != scope.user and not scope.shared
        # The log would have listed the exporter's cards.
        unlisted = not line.cards and verb in ("drew", "to_deck") and viewpoint is not None
        if not line.cards and not scope.pokemon:  # A Pokémon leaves unnamed only if something suggests it.
            act.loose = act.kind == "move" and "play" in [origin.area for origin in stated + guessed]
        act.origins, act.stated = _ranked(
            stated,
            guessed,
            verb,
            self._ruled_out(line, act.loose),
            own="opponent" if theirs else "own",
            each=self._whose(self._seat_shown(line)),
            unlikely=self._whose(viewpoint) if unlisted else None,
        )
        if not (likeliest := stated or guessed) or likeliest[0].whose != "each":
            later = act.kind == "move" and earlier > 0  # a cost and an effect can print alike
            act.habit = f"{scope.cause}/{scope.effect.name}/{verb}/{theirs}/{later}"

    def aim(self, act: Act, printed: int | None, verb: str) -> None:
        """Give an act that places or lifts damage counters its possible owners."""
        scope = self._scope
        stated = scope.effect.origins_of(verb, 0)
        act.each = any(origin.whose == "each" for origin in stated)
        trusted = self._cast.true_owners or self._counts_on_other_side
        if not scope.shared and (trusted or printed != scope.user):
            whose = self._whose(printed)
            stated = (Origin(whose, "play", next((origin.spot for origin in stated if origin.whose == whose), None)),)
        own_first = verb == "lifted" or "attached" in scope.kinds or "evolved" in scope.kinds
        act.origins = tuple(dict.fromkeys([*stated, *(_EITHER_SIDE if own_first else _EITHER_SIDE[::-1])]))
        act.stated, act.habit = len(stated), "" if trusted else f"{scope.cause}/{scope.effect.name}/{verb}"

    def _whose(self, seat: int | None) -> _Whose:
        return "own" if seat == self._scope.user else "opponent"

    def _evident(self, line: Statement, verb: str) -> str:
        """What the scene's other lines suggest, in the words of a `Meaning`."""
        if verb == "drew":
            return f"{self._whose_hands()} deck"
        if verb not in ("benched", "attached", "evolved"):
            return self._evident_for_move(line, verb)
        scope = self._scope
        if "shuffled" in scope.kinds:
            return "deck"
        # An Ability that attaches and then draws makes up for a card from the hand. A Fossil plays itself.
        return "hand" if (scope.pokemon and self._draws) or names(line.cards) == [scope.cause] else ""

    def _evident_for_move(self, line: Statement, verb: str) -> str:
        scope, draws, moved = self._scope, self._draws, names(line.cards)
        last_draw = draws[-1].line if draws else -1
        if scope.pokemon in moved and last_draw <= line.line and line.owner != 1 - scope.user:
            return "play"
        if not moved and not draws and self._empties_active_spot(line.owner):
            return "play"
        if moved == [scope.cause] and verb.startswith("to_"):  # a Trainer that goes elsewhere once played
            return "discard"
        if verb in ("to_deck", "to_hand") and self._touches_prizes:
            return "prizes"
        if verb == "to_deck" and last_draw >= line.line:
            whose = self._whose_hands()
            return f"{whose} whole hand" if whose or self._hands_shuffled else "hand"
        if verb == "to_lost_zone" and not (scope.pokemon or draws) and len(scope.lines) > 2 and line is scope.lines[1]:
            return "hand"  # a Trainer's cost comes before its effect
        if verb == "discarded" and not self.searches and any(_refills(line, draw) for draw in draws):
            return "whole hand"
        if verb == "discarded" and not draws and (scope.shared or self._may_clear_the_bench(moved)):
            return "stadium or play or opponent play" if line.seat == scope.user else "stadium or opponent play or play"
        return ""

    def _may_clear_the_bench(self, moved: list[str]) -> bool:
        """A Bench can shrink at any time, as when the Pokémon that made it larger is Knocked Out."""
        cast = self._cast
        only_pokemon = bool(moved) and cast.pokemon.issuperset(moved)
        return only_pokemon and any(cast.does(stadium, "sizes_bench") for stadium in cast.stadiums)

    def _empties_active_spot(self, seat: int | None) -> bool:
        """Whether a player goes on to promote a Pokémon, with no Knock Out to call for it."""
        heads = [(scene.head.kind, scene.head.seat) for scene in self._play]
        return ("promoted", seat) in heads and all(kind != "knocked_out" for kind, _ in heads)

    def _whose_hands(self) -> str:
        """Whose hands the effect deals again, if not just its user's."""
        if len(self._hands_shuffled) == 2 or len({not draw.cards for draw in self._draws}) == 2:
            return "each"
        return "opponent" if self._hands_shuffled == {1 - self._scope.user} else ""

    def _ruled_out(self, line: Statement, any_pokemon: bool) -> tuple[str, ...]:
        """The areas that cannot hold a line's cards."""
        cast, moved = self._cast, names(line.cards)
        areas: tuple[str, ...] = () if moved else ("discard",)
        unlisted_pokemon = any_pokemon or (self._scope.pokemon and not moved)
        if not (unlisted_pokemon or line.kind in self._with_pokemon or "moved" in self._with_pokemon):
            areas += ("play",)
        if not (moved and cast.attachments.issuperset(moved)):
            areas += ("attached",)
        if not (len(moved) <= 2 and len(set(moved)) == 1 and moved[0] in cast.stadiums):
            areas += ("stadium",)
        return areas

    def _seat_shown(self, line: Statement) -> int | None:
        """Whose line this is, of an effect on both hands. The log lists the exporter's cards and hides the other's."""
        if (viewpoint := self._cast.viewpoint) is not None:
            return viewpoint if line.cards else 1 - viewpoint
        alike = [
            other for other in self._scope.lines if (other.kind == "drew") == (line.kind == "drew") and other.count
        ]
        named_apart = len({other.seat for other in alike}) > 1
        return line.seat if named_apart or not alike or line is alike[0] else 1 - self._scope.user


@lru_cache(maxsize=4096)
def _ranked(
    stated: Origins,
    guessed: Origins,
    verb: str,
    ruled_out: tuple[str, ...],
    own: _Whose,
    each: _Whose,
    unlikely: _Whose | None,
) -> tuple[Origins, int]:
    """One origin for each pile that a line can mean, and how many of them the card's effect states.

    own, each: Whom these two words stand for.
    unlikely: Whose hand and deck come last.
    """

    def sided(origins: Origins) -> list[Origin]:
        whose: dict[str, _Whose] = {"own": own, "each": each, "opponent": "opponent"}
        return [origin._replace(whose=whose[origin.whose]) for origin in origins if origin.area not in ruled_out]

    origins = sided(stated + guessed + usual_origins(verb))
    origins.sort(key=lambda origin: origin.whose == unlikely and origin.area in ("hand", "deck"))
    by_pile: dict[tuple[str, str], Origin] = {}
    for origin in origins:
        by_pile.setdefault(origin[:2], origin)
    return tuple(by_pile.values()), len({origin[:2] for origin in sided(stated)})


def _refills(discard: Statement, draw: Statement) -> bool:
    return draw.line >= discard.line and draw.count >= (
        _NEW_HAND_AFTER_MANY if discard.count > _COST_MAX else _NEW_HAND
    )
