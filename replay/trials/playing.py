"""One seed of a trial: each version of a list meets the same opponent, with the same shuffles, coins and turn order."""

from collections.abc import Sequence

from msgspec import Struct

from replay.engine.choices import Ask, Choice
from replay.engine.turns import step
from replay.play import Deck, Recipe
from replay.play.bots import make_bot
from replay.play.bots.sensible import player_of
from replay.play.dice import Dice, lined_up
from replay.play.engine import BOTS, PLAYERS, RECIPE_VERSION, deal
from replay.play.table import Deal
from replay.rules import load_ruleset

LAST_TURN = 3  # Of the player's own turns, the last in which attacks are noted.


class Played(Struct, frozen=True, array_like=True):
    """What one version did on one seed.

    attacks: The first of its own turns in which each of its Pokémon attacked, by name.
    won: None if the match was not played to its end.
    """

    attacks: dict[str, int]
    won: bool | None


def goes_first(seed: int) -> bool:
    return seed % 2 == 0


def play_seed(versions: Sequence[Deck], rivals: Sequence[Deck], seed: int, bot: str = "sensible") -> list[Played]:
    """One version is played only through its early turns. Two are played to the end, to compare their wins."""
    rival, rules = rivals[seed // 2 % len(rivals)], load_ruleset()
    deals = [deal(Recipe(seed, (deck, rival), BOTS, "uniform", RECIPE_VERSION), rules, PLAYERS) for deck in versions]
    lists = lined_up([each.decklists[0] for each in deals])
    (theirs,) = lined_up([deals[0].decklists[1]])
    return [
        _TrialTable(each._replace(decklists=(cards, theirs)), bot).play(to_the_end=len(versions) > 1)
        for each, cards in zip(deals, lists, strict=True)
    ]


class _TrialTable(Dice):
    """Two players of one bot, with the list under test in seat 0. It records no events."""

    def __init__(self, dealt: Deal, bot: str) -> None:
        super().__init__(dealt.seed, dealt.decklists, in_given_order=True)
        self._first = 0 if goes_first(dealt.seed) else 1
        self._players = [player for _ in range(2) if (player := player_of(make_bot(bot)))]
        self._attacks: dict[str, int] = {}
        self.state = dealt.first_state(self)

    def play(self, *, to_the_end: bool) -> Played:
        state = self.state
        while state.phase != "over" and (to_the_end or self._is_early()):
            step(state)
        return Played(self._attacks, bool(state.outcome and state.outcome.winner == 0) if to_the_end else None)

    def _is_early(self) -> bool:
        return self.state.games == 1 and self.state.turn < 2 * LAST_TURN + self._first

    def choose(self, ask: Ask) -> Choice | None:
        if ask.question == "turn_order":
            return next(option for option in ask.options if option and option.seat == self._first)
        choice = self._players[ask.seat].choose(ask)
        if choice and choice.verb == "attack" and choice.pokemon and ask.seat == 0 and self._is_early():
            self._attacks.setdefault(choice.pokemon.card.name, (self.state.turn + 1) // 2)
        return choice
