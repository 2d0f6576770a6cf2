"""Playing a match from a seed."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from eventstore.errors import InputError
from eventstore.events import MatchEvent, MatchStarted
from replay.play.bots import BotSource, bot_name, make_bot
from replay.play.cards import Card
from replay.play.chance import ShuffleMethod, Stream
from replay.play.decisions import Bot
from replay.play.decks import Deck
from replay.play.game import Game, Watcher
from replay.play.pool import built_in_decks, load_decks, pool_of
from replay.play.turns import play_out
from replay.rules import Ruleset, load_ruleset
from replay.rules.loading import RulesetSource

DeckSource = Deck | Path | str

PLAYERS = ("North", "South")
BOTS = ("sensible", "sensible")
RECIPE_VERSION = 1


class Recipe(Struct, frozen=True):
    """With its rules and its decisions, all that it takes to play a match again. `MatchStarted.seed` holds it."""

    seed: int
    decks: tuple[Deck, Deck]
    bots: tuple[str, str]
    shuffle: ShuffleMethod
    version: int = RECIPE_VERSION


def recipe_of(header: MatchStarted) -> Recipe:
    """Raises `InputError` if the engine did not play the match."""
    if header.source != "simulated":
        raise InputError("Only a simulated match can be played again: in any other, most cards are unknown.")
    try:
        recipe = msgspec.json.decode(header.seed, type=Recipe)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"The match does not say how to play it again: {error}.") from error
    if recipe.version > RECIPE_VERSION:
        raise InputError("A newer engine played this match. Upgrade prizelog to play it again.")
    return recipe


def play_match(
    seed: int,
    ruleset: RulesetSource = "standard",
    decks: Sequence[DeckSource] = (),
    bots: Sequence[BotSource] = BOTS,
    players: tuple[str, str] = PLAYERS,
    *,
    shuffle: ShuffleMethod = "uniform",
    watch: Watcher | None = None,
) -> list[MatchEvent]:
    """Play a whole match and return its events, which the same arguments always give again. Raises `InputError`.

    decks: Two are played by seats 0 and 1. One meets a built-in deck. Of more, or of all the built-in ones if there
        are none, the seed draws two.
    bots: For each seat `sensible`, `random`, `module:Class`, `file.py:Class`, a class, or a bot.
    watch: Is shown each event with the board before it, which it must not change.
    """
    first, second = bots
    recipe = Recipe(seed, pair_of(seed, resolve_decks(decks)), (bot_name(first), bot_name(second)), shuffle)
    game = new_game(recipe, load_ruleset(ruleset), [make_bot(bot) for bot in bots], players, watch)
    play_out(game)
    return game.events


def resolve_decks(decks: Sequence[DeckSource]) -> list[Deck]:
    return [deck for source in decks for deck in ([source] if isinstance(source, Deck) else load_decks(source))]


def check_decks(decks: Sequence[Deck], ruleset: Ruleset) -> None:
    """Raise `InputError` now for any deck that a later match would refuse."""
    cards = _amended(pool_of(decks), ruleset)
    for deck in decks:
        deck.fitted(ruleset.deck_size, cards)


def _amended(cards: Mapping[str, Card], ruleset: Ruleset) -> Mapping[str, Card]:
    return {name: card.amended(ruleset) for name, card in cards.items()} if ruleset.cards else cards


def pair_of(seed: int, decks: Sequence[Deck]) -> tuple[Deck, Deck]:
    """The decks that meet in a seed's match."""
    if len(decks) == 2:
        return decks[0], decks[1]
    stream, field = Stream(seed, "decks"), decks if len(decks) > 2 else list(built_in_decks().values())
    return decks[0] if len(decks) == 1 else stream.choice(field), stream.choice(field)


def _written(recipe: Recipe) -> str:
    """A default is left out only if it is the very object, as it is once decoded, but not once sent to a worker."""
    return msgspec.json.encode(msgspec.json.decode(msgspec.json.encode(recipe), type=Recipe)).decode()


def new_game(
    recipe: Recipe, ruleset: Ruleset, bots: Sequence[Bot], players: tuple[str, str], watch: Watcher | None = None
) -> Game:
    """A match that has only its first event."""
    printed = pool_of(recipe.decks)
    cards = _amended(printed, ruleset)
    lists = [deck.fitted(ruleset.deck_size, cards).cards for deck in recipe.decks]
    header = MatchStarted(
        players,
        "simulated",
        ruleset.deck_size,
        ruleset.name,
        ruleset.values(),
        cards=tuple(printed[name].facts for name in sorted({*lists[0], *lists[1]})),
        decks=(recipe.decks[0].name, recipe.decks[1].name),
        seed=_written(recipe),
    )
    return Game(header, ruleset, cards, lists, bots, recipe.seed, recipe.shuffle, watch)
