"""All that the viewer shows of one match, as JSON."""

import re
from collections.abc import Callable
from functools import partial

import msgspec
from msgspec.structs import replace

from dashboard.viewer.boards import Json, board_patches
from dashboard.viewer.card_texts import card_texts
from dashboard.viewer.cards import IMAGE_SERVICE, card_data
from dashboard.viewer.guesses import guesses
from dashboard.viewer.review import chance_data
from dashboard.viewer.steps import source_lines, step_data
from dashboard.viewer.variations import kept_variations
from eventstore import events as e
from eventstore.errors import InputError
from eventstore.events import MatchEvent
from replay import Entry, Library, Match
from replay.cards import Catalogue
from replay.cards.deck_check import check_deck
from replay.follow.card_effects import judge_in
from replay.review import cards_left, prize_map, prize_race, second_looks, story, turning_points
from replay.review.odds import CardsLeft, misfit

ANONYMOUS = ("Player 1", "Player 2")
_SHORT_NAME_MAX = 4


def match_data(library: Library, match_id: str, names: tuple[str, str] | None = None) -> Json:
    """Everything that the viewer shows of a match, in the form that its `mountViewer` takes.

    names: Stand-ins for the players. They replace their names everywhere, in notes too, and the source is left out.
    """
    entry, match = library.entry(match_id), library.load(match_id)
    catalogue, source = Catalogue.open(library.home), None if names else library.source(match_id)
    rename = renamer(match.header.players, names)
    if names:
        match = Match([_renamed(event, names, rename) for event in match.events], match.id)
    steps = story(match)
    lists, deck_checks = _decklists(entry, match, catalogue)
    cards = card_data(match, catalogue)
    return {
        **_about(entry, match, rename),
        "cards": cards,
        "variations": kept_variations(library.home, entry, match, rename, cards, can_play=not names),
        "texts": card_texts(match, library.home),
        "imageService": IMAGE_SERVICE,
        "steps": step_data(match, steps),
        "lastStep": len(match) - 1,
        "lines": source_lines(steps, source) if source else {},
        "patches": board_patches(match, [step.through for step in steps], lists),
        "race": [standing._asdict() for standing in prize_race(match)],
        "knockouts": msgspec.to_builtins(prize_map(match)),
        "turningPoints": [moment._asdict() for moment in turning_points(match)],
        "secondLooks": [moment._asdict() for moment in second_looks(match) if moment.kind == "close_call"],
        **chance_data(match),
        **_findings(library, match),
        "deckChecks": deck_checks,
        "guesses": None if names else guesses(library, entry, match, [step.through for step in steps]),
    }


def _decklists(entry: Entry, match: Match, catalogue: Catalogue) -> tuple[dict[int, CardsLeft], Json]:
    """By seat: what is left of each list that is fit to give odds, and every list's check."""
    lists, checks = {}, {}
    for seat, deck in entry.decks.items():
        if deck.cards and match.has_board:
            check = check_deck(match, seat, deck.cards, catalogue)
            fault = misfit(match, check, catalogue)
            checks[str(seat)] = msgspec.to_builtins(check) | {"misfit": fault and fault._asdict()}
            if not (fault and fault.grave):
                lists[seat] = cards_left(match, deck.cards, catalogue)
    return lists, checks


def _about(entry: Entry, match: Match, rename: Callable[[str], str]) -> Json:
    header = match.header
    decks = [entry.decks[seat].name if seat in entry.decks else header.decks[seat] for seat in (0, 1)]
    notes = sorted(entry.notes.values(), key=match.step_of)
    return {
        "id": entry.id,
        "players": header.players,
        "decks": [rename(deck) for deck in decks],
        "me": entry.me,
        "viewpoint": header.viewpoint,
        "hasBoard": match.has_board,
        "date": entry.date.isoformat(),
        "tags": [*(["sample"] if entry.sample else []), *map(rename, entry.tags)],
        "notes": [
            {"id": note.note, "step": match.step_of(note), "text": rename(note.text)}
            | ({"variation": True} if note.variation else {})
            for note in notes
        ],
    }


def _findings(library: Library, match: Match) -> Json:
    try:
        judgement = judge_in(library, match)
    except InputError as error:  # The replay is still worth having under rules that this home lacks.
        return {"findings": [], "refereed": f"It was not refereed. {error}"}
    findings = [
        {"step": each.step, "rule": each.rule, "message": each.message, "caveat": each.caveat}
        for each in judgement.findings
    ]
    checked = f"{judgement.actions_checked} of {judgement.actions} actions could be checked in full"
    return {"findings": findings, "refereed": f"Under the {match.header.ruleset} rules, {checked}."}


def renamer(players: tuple[str, str], names: tuple[str, str] | None) -> Callable[[str], str]:
    """A function that replaces the players' names in free text, in any case."""
    if names is None:
        return str
    seats = sorted((seat for seat in (0, 1) if players[seat]), key=lambda seat: -len(players[seat]))
    # A short name must stand alone to count, or a player called Al would take the front off every Alakazam.
    patterns = [re.escape(players[seat]) for seat in seats]
    patterns = [rf"(?<![a-z])({name})(?![a-z])" if len(name) <= _SHORT_NAME_MAX else f"({name})" for name in patterns]
    pattern = re.compile("|".join(patterns), re.IGNORECASE)
    return partial(pattern.sub, lambda found: names[seats[(found.lastindex or 1) - 1]])


def _renamed(event: MatchEvent, names: tuple[str, str], rename: Callable[[str], str]) -> MatchEvent:
    match event:
        case e.MatchStarted():
            return replace(event, players=names)
        case e.Remarked() | e.LineUnread():
            return replace(event, text=rename(event.text))
        case e.LineContradicted():
            return replace(event, problem=rename(event.problem))
    return event
