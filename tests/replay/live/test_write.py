import re
from collections import Counter

import pytest

from benchmarks.round_trip import is_a_twin, round_trip
from eventstore import events as e
from eventstore.errors import InputError
from replay import Match
from replay.boards.board import names
from replay.cards import Catalogue
from replay.cards.catalogue import fill
from replay.live.parse import parse_logs
from replay.live.rebuild import rebuild
from replay.live.write import write_log
from replay.play import play_match, printings
from replay.rules import BUILT_IN, load_ruleset


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    return fill(tmp_path_factory.mktemp("pool"), printings())


@pytest.mark.parametrize("with_facts", [True, False])
def test_a_simulated_match_imported_from_its_log_is_true_wherever_it_is_certain(pool, with_facts):
    catalogue = pool if with_facts else Catalogue.empty()
    total = sum((round_trip(seed, "standard", catalogue) for seed in range(20)), Counter())
    assert (total["wrong"], total["troubled"]) == (0, 0)
    assert total["certain"] > total["pokemon"] / 2


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_a_match_under_any_ruleset_is_written_so_that_it_reads_back(pool, ruleset):
    total = sum((round_trip(seed, ruleset, pool) for seed in (1, 2)), Counter())
    assert (total["wrong"], total["troubled"]) == (0, 0)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_log_shows_one_players_draws_and_hides_the_others(seat):
    match = Match(play_match(5))
    (log,) = parse_logs(write_log(match, seat))
    draws = [event for event in match.events if isinstance(event, e.CardsDrawn) and event.reason == "turn"]
    printed = [line for line in log.statements if line.kind == "drew" and not line.sub]
    assert [names(line.cards) for line in printed] == [names(draw.cards) * (draw.seat == seat) for draw in draws]


def test_an_imported_match_is_a_twin_only_if_it_prints_the_same_lines_and_keeps_the_rules(pool):
    def is_twin_of(log, read):
        return is_a_twin(rebuild(parse_logs(read)[0], pool, load_ruleset()), log, 0)

    log = write_log(Match(play_match(6)), 0)
    unpowered = re.sub(r"(?m)^\w+ attached .*\n|^- .* discarded from .*\n(   •.*\n)?", "", log)
    assert is_twin_of(log, log)
    assert not is_twin_of(log, log.replace("heads", "tails"))
    assert not is_twin_of(write_log(Match(rebuild(parse_logs(unpowered)[0], pool, load_ruleset())), 0), unpowered)


def test_a_breakdown_says_what_kind_of_card_changed_the_damage():
    logs = "".join(write_log(Match(play_match(seed))) for seed in range(10))
    assert set(re.findall(r"\((.*)\) (?:Muscle Band|Hard Charm):", logs)) == {"Pokémon Tool"}


def test_a_scoresheet_cannot_be_written_as_a_log():
    with pytest.raises(InputError, match="scoresheet"):
        write_log(Match([e.MatchStarted(("Red", "Blue"), "scoresheet")]))
