"""The two runs of a match, side by side."""

from pathlib import Path

from streamlit.components.v2 import component

from dashboard.viewer import BOARD_SHEETS, board_data, card_data, script, styles
from replay import Match
from replay.cards import Catalogue
from replay.regress import Fork
from replay.review import sentence

_CSS, _JS = (Path(__file__).with_suffix(suffix).read_text(encoding="utf-8") for suffix in (".css", ".js"))
_boards = component("prizelog_fork", css=styles(*BOARD_SHEETS) + _CSS, js=f"{script('board')}\n{_JS}")


def show_boards(fork: Fork, step: int) -> None:
    matches, split = (fork.before, fork.after), fork.split
    events = (split.before, split.after) if split and split.step == step else [_event(each, step) for each in matches]
    runs = [
        {
            "title": f"{when}: {match.header.ruleset}",
            "event": event,
            "ending": _ending(match),
            "board": board_data(board),
        }
        for when, match, event, board in zip(("Before", "After"), matches, events, fork.boards(step), strict=True)
    ]
    cards = card_data(fork.before, Catalogue.empty()) | card_data(fork.after, Catalogue.empty())
    header = fork.before.header
    _boards(key="fork", data={"players": header.players, "decks": header.decks, "cards": cards, "runs": runs})


def _event(match: Match, step: int) -> str:
    return sentence(match.board(step - 1), match.events[step]) if step < len(match) else "The match is over."


def _ending(match: Match) -> str:
    end = match.board()
    return (
        f"In the end, {'it is a tie' if end.winner is None else f'{end.player(end.winner)} wins'} on turn {end.turn}."
    )
