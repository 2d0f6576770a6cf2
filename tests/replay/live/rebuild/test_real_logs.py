"""The scorer in CI checks these boards in depth. These tests check what it does not."""

import random

import pytest

from eventstore import events as e
from eventstore.errors import InputError
from replay import Match
from replay.boards.board import ZONES
from replay.cards import Catalogue
from replay.cards.catalogue import fill
from replay.cards.shipped import distinct_cards
from replay.files.text import decode
from replay.home.filing import prepare
from replay.live.parse import parse_logs
from replay.live.rebuild import rebuild
from replay.live.rebuild.hindsight import Hindsight
from replay.live.rebuild.hindsight.search import WORK_MAX
from replay.live.write import write_log
from replay.rules import load_ruleset


@pytest.fixture(scope="module")
def texts(shared):
    return [decode(path.read_bytes()) for path in sorted((shared / "live" / "logs").glob("*.txt"))]


def read(text):
    return Match(rebuild(parse_logs(text)[0], Catalogue.empty(), load_ruleset()))


def cards_of(board, seat):
    side = board.sides[seat]
    in_play = sum(1 + len(pokemon.under) + len(pokemon.attached) for pokemon in side.in_play)
    stadium = board.stadium.cards if board.stadium and board.stadium.owner == seat else ()
    return in_play + sum(side.pile(zone).count for zone in ZONES) + len(stadium)


def table(match):
    board = match.board()
    sides = [(len(side.in_play), [side.pile(zone).count for zone in ZONES]) for side in board.sides]
    return board.turn, board.winner, sides, [sum(each.damage for each in side.in_play) for side in board.sides]


def test_a_real_match_written_as_a_log_and_read_again_ends_on_the_same_table(texts):
    for match in map(read, texts[4::6]):
        for seat in (0, 1):
            again = read(write_log(match, seat))
            assert not any(isinstance(event, e.LineUnread) for event in again.events)
            assert table(again) == table(match)


def newer_log(shared, name):
    return decode((shared / "live" / "more" / f"{name}.txt").read_bytes())


def test_the_newer_logs_are_read_whole_with_sixty_cards_and_a_legal_bench(shared):
    paths = sorted((shared / "live" / "more").glob("*.txt"))
    assert paths
    for path in paths:
        match = read(decode(path.read_bytes()))
        assert not [event for event in match.events if isinstance(event, e.LineUnread | e.LineContradicted)], path.name
        for board in match.boards():
            assert [cards_of(board, seat) for seat in (0, 1)] == [60, 60], path.name
            assert max(len(side.bench) for side in board.sides) <= 5, path.name
        assert board.winner is not None, path.name


def test_a_real_log_that_lacks_an_opening_hand_reads_as_if_it_had_it(shared):
    text = newer_log(shared, "en-100")
    whole = text.replace("Ashby drew 7", "Brook drew 7 cards for the opening hand. Ashby drew 7", 1)
    assert [board.sides for board in read(text).boards()][6:] == [board.sides for board in read(whole).boards()][6:]


def test_a_pokemon_that_is_newer_than_the_catalogue_is_marked_until_its_set_is_added(shared, tmp_path):
    log = parse_logs(newer_log(shared, "en-101"))[0]
    older = fill(tmp_path, (card.facts for card in distinct_cards() if card.facts.released < "2026-09"))
    found = []
    for catalogue in (older, Catalogue.shipped()):
        match = Match(rebuild(log, catalogue, load_ruleset()))
        played = (event for event in match.events if isinstance(event, e.PokemonPlayed))
        hps = {event.hp for event in played if event.card.name == "Mew ex"}
        found.append((hps, match.board().as_dict().get("hp_guessed")))
    assert found == [({180}, ["Mew ex"]), ({160}, None)]


@pytest.mark.parametrize("seed", range(40))
def test_a_log_with_lines_lost_doubled_or_swapped_still_makes_a_whole_match(texts, seed):
    rng = random.Random(seed)
    lines = rng.choice(texts).splitlines()[:120]
    for _ in range(6):
        here, there = rng.randrange(len(lines)), rng.randrange(len(lines))
        lines[here : here + rng.randrange(2)] = lines[there : there + rng.randrange(3)]
    try:
        match = read("\n".join(lines))
    except InputError as error:
        assert "Setup" in str(error) or "opening hand" in str(error)
        return
    prepare(match.events)
    assert {cards_of(board, seat) for board in match.boards() for seat in (0, 1)} == {60}


def test_a_log_of_nothing_but_look_alikes_fits_the_board_with_bounded_work(shared, monkeypatch):
    spent = []
    look_again = Hindsight.look_again
    monkeypatch.setattr(Hindsight, "look_again", lambda *args: spent.append(args[0]._options.work) or look_again(*args))
    match = read(decode((shared / "live" / "pastes" / "six-munkidori.txt").read_bytes()))
    assert not [event for event in match.events if isinstance(event, e.LineContradicted)]
    assert not any(pokemon.certain for side in match.board().sides for pokemon in side.in_play)
    assert max(spent) < WORK_MAX
