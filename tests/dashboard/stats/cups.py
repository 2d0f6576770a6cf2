"""Two events that are small enough to count by hand, as Limitless's three documents."""

import json

from replay.files import Upload, walk
from replay.play.pool import standard_decks
from replay.tournament import import_tournament

PULT = {"Dreepy": 4, "Drakloak": 4, "Dragapult ex": 3, "Duskull": 2, "Dusknoir": 1, "Ultra Ball": 4}
ZOROARK = {"N's Zorua": 4, "N's Zoroark ex": 4, "N's Reshiram": 2, "Ultra Ball": 3}
LISTS = {
    "ash": ("Pult", PULT | {"Iono": 4}),
    "brock": ("Pult", PULT | {"Iono": 2, "Judge": 2}),
    "gary": ("Pult", PULT | {"Iono": 4, "Rare Candy": 1}),
    "misty": ("Zoroark", ZOROARK),
    "erika": ("Zoroark", ZOROARK),
}
# Round, players and winner, where 0 is a tie and -1 a loss for all. Round 4 is the cut.
MARCH = [
    (1, "ash", "misty", "ash"),
    (1, "brock", "erika", "erika"),
    (1, "gary", None, "gary"),
    (2, "ash", "gary", "ash"),
    (2, "brock", "misty", 0),
    (2, "erika", None, "erika"),
    (3, "gary", "misty", -1),
    (3, "ash", "erika", "erika"),
    (3, "brock", None, -1),
    (4, "ash", "erika", "ash"),
]
APRIL = [(1, "ash", "misty", "misty"), (1, "brock", "erika", "erika")]


def decklist(cards):
    if not isinstance(cards, dict):
        return [{"count": each.count, "name": each.name, "set": each.set_code, "number": each.number} for each in cards]
    lines = [*cards.items(), ("Psychic Energy", 60 - sum(cards.values()))]
    return [{"count": count, "name": name} for name, count in lines]


def cup(library, name, day, matches, lists=LISTS, **details):
    """Import an event, and return its id."""
    players = dict.fromkeys(player for match in matches for player in match[1:3] if player)
    phases = [{"phase": 1, "type": "SWISS"}, {"phase": 2, "type": "SINGLE_ELIMINATION"}]
    documents = {
        "details": {"id": name, "name": name, "date": day, "game": "PTCG", "phases": phases, **details},
        "standings": [
            {"player": player, "name": player.title(), "placing": place}
            | {"deck": {"name": lists[player][0]}, "decklist": {"pokemon": decklist(lists[player][1])}}
            for place, player in enumerate(players, 1)
        ],
        "pairings": [
            {"phase": 1 + (round_ == 4), "round": round_, "player1": one, "player2": other, "winner": winner}
            for round_, one, other, winner in matches
        ],
    }
    uploads = [Upload(f"{part}.json", json.dumps(document).encode()) for part, document in documents.items()]
    (update,), refused = import_tournament(library, walk(uploads))
    assert not refused
    return update.tournament.id


def two_cups(library):
    league, shop = {"id": 7, "name": "Kanto League"}, {"id": 8, "name": "O'Shop"}
    bans = [{"name": "Budew"}]
    return (
        cup(library, "March", "2026-03-07", MARCH, format="STANDARD", organizer=league),
        cup(library, "April", "2026-04-04", APRIL, format="EXPANDED", organizer=shop, bannedCards=bans),
    )


def standard_cup(library, decks, matches):
    """An event in which each player has the built-in Standard deck of this name."""
    lists = {player: (deck, standard_decks()[deck].entries) for player, deck in decks.items()}
    return cup(library, "Open", "2026-06-06", matches, lists, format="STANDARD")
