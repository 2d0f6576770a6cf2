"""A match's win chance and its review, as the browser gets them."""

from collections.abc import Callable, Collection
from pathlib import Path

import msgspec

from dashboard.viewer.boards import Json
from dashboard.viewer.variations import variation_data
from replay import Match
from replay.advice.puzzles import PUZZLE_KINDS, prizes_to_take
from replay.advice.results import Outlook, Review
from replay.chances import largest_swings, turn_chances

_LINE_NAMES = {
    "missed_win": "The missed win",
    "missed_prizes": "The missed Prizes",
    "lucky_win": "A win with luck",
    "exposed": "The threat",
}


def chance_data(match: Match) -> Json:
    """`chances` holds the chance of seat 0."""
    turns = turn_chances(match)
    return {
        "chances": [{"step": each.step, "chance": round(each.of(0), 3)} for each in turns],
        "swings": [swing._asdict() for swing in largest_swings(turns, match.header.players)],
    }


def review_data(
    home: Path, match: Match, review: Review, described: Collection[str] = (), rename: Callable[[str], str] = str
) -> Json:
    """described: The cards that the match's own data has. rename: Replaces the players' names in a text."""
    advice, variations = [], []
    for each in review.advice:
        told = {name: getattr(each, name) for name in ("kind", "step", "turn", "seat", "known_from")}
        advice.append(told | {"text": rename(each.text)})
        if line := each.line:
            # What a turn left exposed is taken by the other player, in the next turn.
            moving, step = (1 - each.seat, each.known_from) if each.kind == "exposed" else (each.seat, each.step)
            mover, other = (rename(match.header.players[seat]) for seat in (moving, 1 - moving))
            name = {"id": f"{each.kind}-{each.turn}", "name": _LINE_NAMES.get(each.kind, "A line")}
            shown = variation_data(home, line.events, line.first, players=(mover, other), described=described)
            variations.append(shown | name | {"step": step, "position": line.position})
            advice[-1] |= {"line": name["id"], "words": list(map(rename, line.words)), "branches": line.branches}
            if each.kind in PUZZLE_KINDS:
                goal = {"wins": True} if each.kind == "missed_win" else {"prizes": prizes_to_take(match, each)}
                advice[-1]["puzzle"] = {"position": line.position, "players": (mover, other), "goal": goal}
    return {
        "advice": advice,
        "variations": variations,
        "outlooks": [_outlook(each, rename) for each in review.outlooks],
        "limits": [{"text": rename(text)} for text in review.limits],
    }


def review_for(review: Review, seat: int) -> Review:
    """The review without what rests on the other player's hand. Its limits may name a card of that hand."""
    limits = ["Some turns could not be judged in full."] if review.limits else []
    return Review([each for each in review.advice if each.seat == seat], review.outlooks, limits)


def _outlook(outlook: Outlook, rename: Callable[[str], str]) -> Json:
    data: Json = msgspec.to_builtins(outlook)
    return data | {
        "threats": [{"text": rename(each.text), "wins": each.wins} for each in outlook.threats],
        "ways": [rename(way.text) for way in outlook.ways],
        "doubt": rename(outlook.doubt),
    }
