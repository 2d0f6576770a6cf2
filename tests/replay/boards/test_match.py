import pytest

from eventstore import InputError
from eventstore import events as e
from replay import Match, ReplayError


def match_with_lines(*lines):
    return Match([e.MatchStarted(("Red", "Misty"), line=lines[0]), *(e.CardsDrawn(0, 1, line=n) for n in lines[1:])])


def test_a_step_has_one_board_from_whichever_side_it_is_reached():
    match = match_with_lines(1, 2, 3, 4)
    backwards = [match.board(step) for step in (3, 2, 1, 0)]
    assert list(match.boards()) == backwards[::-1] == [match.board(step) for step in (-4, -3, -2, -1)]
    assert [(board.step, board.line, board.sides[0].hand.count) for board in backwards[:2]] == [(3, 4, 3), (2, 3, 2)]


def test_changing_a_board_does_not_change_the_next():
    counts = []
    for board in match_with_lines(1, 2, 3).boards():
        counts.append(board.sides[0].hand.count)
        board.sides[0].hand.count = 50
    assert counts == [0, 1, 2]


@pytest.mark.parametrize("step", [3, -4])
def test_a_step_outside_the_match_is_refused_with_the_range(step):
    with pytest.raises(InputError, match="steps 0 to 2"):
        match_with_lines(1, 2, 3).board(step)


def test_the_steps_before_a_misfit_still_replay():
    match = Match([e.MatchStarted(("Red", "Misty")), e.TossWon(0), e.PrizesTaken(0, 1)], "abc")
    assert match.board(1).step == 1
    with pytest.raises(ReplayError) as caught:
        list(match.boards())
    assert (caught.value.match, caught.value.step) == ("abc", 2)


@pytest.mark.parametrize("lines", [(1, 2, 2, 2, 5), (None,) * 5])
def test_a_note_points_at_the_step_it_was_written_on(lines):
    match = match_with_lines(*lines)
    assert [match.step_of(match.note_at(step, "id", "")) for step in range(5)] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    ("lines", "step"), [((1, 2, 2, 3, 3, 4), 4), ((1, 3, 4), 1), ((1, 2, 4), 1)], ids=["more", "fewer", "none"]
)
def test_a_note_keeps_to_its_line_when_the_steps_are_renumbered(lines, step):
    note = match_with_lines(1, 3, 3, 4).note_at(2, "id", "")
    assert match_with_lines(*lines).step_of(note) == step
