"""Tournaments: their files, standings, logs and decklists, and the audit of these against each other.

    with Library() as library:
        (update,), refused = import_tournament(library, walk(["cup.tdf"]))
        for row in Standings(update.tournament).rows:
            print(row.place, row.name, row.points)

Start at `model`, which builds a `Tournament` from its events, and `streams`, which stores them. Changes come from
`importing` (the pairing software's files, read by `formats`), `handing_in` (logs and decklists) and `rulings`. Each
builds the tournament as it should be. `difference` then gives the events to store, and `change_notes` describes them.
"""

from replay.tournament.auditing import Problem, audit
from replay.tournament.change_history import history
from replay.tournament.decklists import decks_of
from replay.tournament.explaining import why
from replay.tournament.formats import results_template
from replay.tournament.handing_in import hand_in
from replay.tournament.importing import import_tournament
from replay.tournament.model import Pairing, Tournament
from replay.tournament.names import Directory, public_names
from replay.tournament.penalties import give_penalty
from replay.tournament.report import brackets, deck_shares, matchups
from replay.tournament.rulings import (
    assign_decklist,
    change_settings,
    correct_result,
    give_alias,
    place_log,
    set_log_aside,
)
from replay.tournament.scoresheets import round_scoresheet
from replay.tournament.seating import seat_logs
from replay.tournament.standings import Standing, Standings
from replay.tournament.streams import load_tournament, tournaments
from replay.tournament.tiebreakers import built_in_tiebreakers, load_tiebreakers
from replay.tournament.undoing import undo_change

__all__ = [
    "Directory",
    "Pairing",
    "Problem",
    "Standing",
    "Standings",
    "Tournament",
    "assign_decklist",
    "audit",
    "brackets",
    "built_in_tiebreakers",
    "change_settings",
    "correct_result",
    "deck_shares",
    "decks_of",
    "give_alias",
    "give_penalty",
    "hand_in",
    "history",
    "import_tournament",
    "load_tiebreakers",
    "load_tournament",
    "matchups",
    "place_log",
    "public_names",
    "results_template",
    "round_scoresheet",
    "seat_logs",
    "set_log_aside",
    "tournaments",
    "undo_change",
    "why",
]
