"""Printings for the sample tournament's decks, since a new home has no catalogue to import its logs by."""

from collections.abc import Iterable

from msgspec.structs import replace

from replay.cards import Move, Printing
from replay.cards.shipped import distinct_cards
from replay.engine.cards import Script
from replay.play import Deck
from replay.play.real_lists import real_card
from replay.scripts.language import Modify, described
from replay.scripts.pool import card_of
from replay.scripts.topics import topics_of


def printings_of(decks: Iterable[Deck]) -> list[Printing]:
    """The shipped facts of these real decks' cards."""
    cards = {real_card(line) for deck in decks for line in deck.cards}
    names, printings = {card.name for card in cards}, []
    for distinct in distinct_cards():
        if distinct.facts.identity in names and (card := card_of(distinct)) in cards:
            scripts = {move.name: move.script for move in (*card.attacks, *card.abilities)}
            attacks, abilities = (_moves(each, scripts) for each in (distinct.facts.attacks, distinct.facts.abilities))
            printings.append(replace(distinct.facts, attacks=attacks, abilities=abilities, text=_text(card.script)))
    return printings


def _moves(moves: Iterable[Move], scripts: dict[str, Script | None]) -> tuple[Move, ...]:
    return tuple(replace(move, text=_text(scripts[move.identity])) for move in moves)


def _text(script: Script | None) -> str:
    """In place of a text, all that the importer and the referee read in one: its changes to HP, and its topics."""
    modifiers = (each for each in (script.passives if script else ()) if isinstance(each, Modify))
    changes = (each for each in modifiers if each.topic == "hp" and isinstance(each.amount, int) and not each.when)
    told = [f"{described(each.on.only, 'Pokémon')} gets {each.amount:+} HP" for each in changes]
    return ", ".join([*told, *topics_of(script)])
