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
from replay.play.decks import Deck
from replay.play.from_position import Start, deal_position
from replay.play.pool import built_in_decks, load_decks, pool_of, standard_decks
from replay.play.real_lists import real_cards
from replay.play.table import Deal, Table, Watcher
from replay.play.translation import strikes_thorns, translate
from replay.rules import Ruleset, load_ruleset
from replay.rules.loading import RulesetSource
from replay.scripts.errata import check_scripts, rescripted
from replay.scripts.facts import amended, facts_of

DeckSource = Deck | Path | str

PLAYERS = ("North", "South")
BOTS = ("sensible", "sensible")
RECIPE_VERSION = 2


class Recipe(Struct, frozen=True):
    """The seed, decks and bots of a simulated match, kept in `MatchStarted.seed` so that it can be played again.

    version: 1 if the first engine can play it again too. In 2, decks may be real, and thorns answer the damage that an
        attack deals through an effect.
    """

    seed: int
    decks: tuple[Deck, Deck]
    bots: tuple[str, str]
    shuffle: ShuffleMethod
    version: int = 1


def recipe_of(header: MatchStarted) -> Recipe:
    """The recipe of a simulated match. Raises `InputError` if the engine did not play the match."""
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

    decks: Two are played by seats 0 and 1. One meets a built-in deck of its own kind, real or practice. Of more, or of
        all the practice decks if there are none, the seed draws two.
    bots: For each seat `sensible`, `searching`, `random`, `module:Class`, `file.py:Class`, a class, or a bot.
    watch: Is shown each event with the board before it, which it must not change.
    """
    first, second = bots
    pair = pair_of(seed, resolve_decks(decks))
    recipe = Recipe(seed, pair, (bot_name(first), bot_name(second)), shuffle, _version_for(pair))
    return Table(deal(recipe, load_ruleset(ruleset), players), [make_bot(bot) for bot in bots], watch).play()


def play_position(
    seed: int,
    start: Start,
    bots: Sequence[BotSource] = BOTS,
    players: tuple[str, str] = PLAYERS,
    *,
    shuffle: ShuffleMethod = "uniform",
    watch: Watcher | None = None,
) -> list[MatchEvent]:
    """As `play_match`, from a position that `load_start` gives. Seat 0 is the player to move."""
    recipe = Recipe(seed, (start.deck, start.deck), (bot_name(bots[0]), bot_name(bots[1])), shuffle, RECIPE_VERSION)
    return Table(deal(recipe, start.rules, players, start.text), [make_bot(bot) for bot in bots], watch).play()


def _version_for(decks: Sequence[Deck]) -> int:
    if any(deck.real for deck in decks):
        return RECIPE_VERSION
    pool = pool_of(decks)
    held = [pool[name] for deck in decks for name in deck.cards if name in pool]
    return RECIPE_VERSION if strikes_thorns(held) else 1


def resolve_decks(decks: Sequence[DeckSource], home: Path | None = None) -> list[Deck]:
    """Raises `InputError` if some are real and some are not."""
    found = [
        deck for source in decks for deck in ([source] if isinstance(source, Deck) else load_decks(source, home=home))
    ]
    real, practice = ([deck.name for deck in found if deck.real == kind] for kind in (True, False))
    if real and practice:
        raise InputError(
            f"{real[0]} is a real deck and {practice[0]} is a practice deck, whose cards are invented under real names."
            " The two kinds cannot meet. `prizelog simulate --list-decks` lists the built-in decks of each kind."
        )
    return found


def rivals_of(decks: Sequence[Deck]) -> list[Deck]:
    """The built-in decks that these can meet. For none, they are the practice decks."""
    return list((standard_decks() if decks and decks[0].real else built_in_decks()).values())


def check_decks(decks: Sequence[Deck], ruleset: Ruleset) -> None:
    """Raise `InputError` now for any deck that a later match would refuse."""
    check_scripts([ruleset])
    cards = _amended(pool_of(decks), ruleset)
    for deck in decks:
        deck.fitted(ruleset.deck_size, cards)


def _amended(cards: Mapping[str, Card], ruleset: Ruleset) -> Mapping[str, Card]:
    return {name: card.amended(ruleset) for name, card in cards.items()} if ruleset.cards else cards


def pair_of(seed: int, decks: Sequence[Deck]) -> tuple[Deck, Deck]:
    """The decks that meet in a seed's match."""
    if len(decks) == 2:
        return decks[0], decks[1]
    stream = Stream(seed, "decks")
    field = decks if len(decks) > 2 else rivals_of(decks)
    return decks[0] if len(decks) == 1 else stream.choice(field), stream.choice(field)


def _written(recipe: Recipe) -> str:
    """A default is left out only if it is the very object, as it is once decoded, but not once sent to a worker."""
    return msgspec.json.encode(msgspec.json.decode(msgspec.json.encode(recipe), type=Recipe)).decode()


def deal(recipe: Recipe, ruleset: Ruleset, players: tuple[str, str], position: str = "") -> Deal:
    """A match before its first question. Its header has the cards as printed, and its decks have the errata."""
    if position:
        start = Start(position, ruleset, recipe.decks[0])
        return deal_position(start, players, _written(recipe), recipe.seed, recipe.shuffle)
    decks, cards = resolve_decks(recipe.decks), None
    if decks[0].real:
        lists = [deck.fitted(ruleset.deck_size, {}).cards for deck in decks]
        lines = [*lists[0], *lists[1]]
        real = dict(zip(lines, real_cards("", lines, decks[0].home_cards | decks[1].home_cards), strict=True))
        changed = {card: amended(card, ruleset) for card in real.values()}
        played = {line: changed[card] for line, card in real.items()}
        facts = facts_of(rescripted(card, ruleset) for card in real.values())  # The referee must know what they may do.
    else:
        printed = pool_of(decks)
        cards = _amended(printed, ruleset)
        lists = [deck.fitted(ruleset.deck_size, cards).cards for deck in decks]
        held = [cards[name] for name in sorted({*lists[0], *lists[1]})]
        wakes_thorns = recipe.version > 1 or not strikes_thorns(held)
        played = {card.name: translate(card, cards, wakes_thorns=wakes_thorns) for card in held}
        facts = tuple(printed[card.name].facts for card in held)
    header = MatchStarted(
        players,
        "simulated",
        ruleset.deck_size,
        ruleset.name,
        ruleset.values(),
        cards=facts,
        decks=(decks[0].name, decks[1].name),
        seed=_written(recipe),
    )
    first, second = (tuple(played[name] for name, count in each.items() for _ in range(count)) for each in lists)
    return Deal(header, ruleset, (first, second), cards, recipe.seed, recipe.shuffle)
