"""Live enforces the rules, so its logs are legal until they are edited."""

import re
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from eventstore import events as e
from replay.boards.fold import apply, start
from replay.boards.match import Match
from replay.cards import Catalogue
from replay.cards.card_file import read_cards
from replay.cards.names import prize_value
from replay.cards.topics import topics_of
from replay.files.text import decode
from replay.live.parse import parse_logs
from replay.live.rebuild import rebuild
from replay.regress import changes_in
from replay.rules import Judgement, judge, load_ruleset
from replay.rules.known_cards import TABLE
from replay.scripts.limit_lifters import write_table

STANDARD = load_ruleset("standard")
EDITED = ["en-12", "en-69", "de-01", "fr-02", "it-01", "es-01", "es_la-01", "ptbr-01"]


@pytest.fixture(scope="module")
def printings(shared):
    return [printing for printing, _ in read_cards(shared / "cards" / "cards.jsonl.gz")]


@pytest.fixture(scope="module", params=["shipped cards", "no catalogue"])
def catalogue(request):
    """The tests of following import these logs with the whole catalogue."""
    return Catalogue.shipped() if request.param == "shipped cards" else Catalogue.empty()


@pytest.fixture(scope="module")
def logs(shared):
    return {path.stem: decode(path.read_bytes()) for path in (shared / "live" / "logs").glob("*.txt")}


def read(text, catalogue):
    return Match(rebuild(parse_logs(text)[0], catalogue, STANDARD))


@pytest.fixture(scope="module")
def matches(logs, catalogue):
    return {name: read(text, catalogue) for name, text in logs.items()}


def test_no_real_log_has_a_finding_or_a_warning_and_most_actions_are_checked(matches, catalogue):
    total = Judgement()
    for name, match in matches.items():
        total.add(judge(match))
        assert (name, total.findings) == (name, [])
    assert total.actions_checked / total.actions > (0.95 if catalogue.knows_cards else 0.65)


def test_with_nothing_set_up_every_real_log_has_its_hp_and_no_warning_or_finding(shared, matches, catalogue):
    newer = [read(decode(path.read_bytes()), catalogue) for path in (shared / "live" / "more").glob("*.txt")]
    assert newer and [finding for match in newer for finding in judge(match).findings] == []
    for match in [*matches.values(), *newer]:
        assert not [event for event in match.events if isinstance(event, e.LineUnread | e.LineContradicted)]
        if catalogue.knows_cards:
            assert [card.name for card in match.header.cards if card.newer or not card.category] == []
            assert all(each.hp for side in match.board().sides for each in side.in_play)


@pytest.mark.parametrize("name", EDITED)
def test_a_second_energy_a_second_supporter_and_an_extra_prize_are_found(name, logs, matches, catalogue):
    lines, found = re.split(r"\r\n|\r|\n", logs[name]), set()
    # With none of these allowed, the findings point at the lines to print twice.
    barred = judge(matches[name], replace(STANDARD, energy_per_turn=0, supporters_per_turn=0)).findings
    places = {finding.rule: finding.line for finding in reversed(barred)}
    if prizes := [event.line for event in matches[name].events if isinstance(event, e.PrizesTaken)]:
        places["prize-count"] = prizes[0]
    turns = [event.line for event in matches[name].events if isinstance(event, e.TurnStarted)]
    for rule, line in places.items():
        # A turn's limits are forgotten with the turn, so one more is enough. A Prize card counts to the end.
        later = [turn - 1 for turn in turns if turn > line and rule != "prize-count"]
        edited = read("\n".join([*lines[:line], *lines[line - 1 : later[1] if later[1:] else None]]), catalogue)
        found |= {(finding.rule, finding.line - 1) for finding in judge(edited).breaches}
    assert found == set(places.items())
    assert places.keys() >= {"energy-per-turn", "supporter-per-turn"}


def test_a_last_prize_card_that_is_edited_into_two_is_found(logs, matches, catalogue):
    def last_prizes(match):
        return [event for event in match.events if isinstance(event, e.PrizesTaken)][-1]

    def one_for_an_ex(match):
        fallen = [event.name for event in match.events if isinstance(event, e.KnockedOut)]
        return "prizes" in match.events[-1].reasons and fallen[-1].endswith(" ex") and last_prizes(match).count == 1

    ended = (name for name in sorted(matches) if isinstance(matches[name].events[-1], e.MatchEnded))
    name = next(name for name in ended if name.startswith("en") and one_for_an_ex(matches[name]))
    lines, at = logs[name].splitlines(), last_prizes(matches[name]).line - 1
    lines[at] = lines[at].replace("a Prize card", "2 Prize cards")
    assert [finding.rule for finding in judge(read("\n".join(lines), catalogue)).breaches] == ["prize-count"]


def test_a_first_turn_attack_is_found(logs, matches, catalogue):
    match, lines = matches["en-12"], logs["en-12"].splitlines()
    step, passed = next((step, event) for step, event in enumerate(match.events) if isinstance(event, e.TurnEnded))
    own, other = (match.board(step).sides[seat] for seat in (passed.seat, 1 - passed.seat))
    attack = f"{own.player}'s {own.active.name} used Ram on {other.player}'s {other.active.name} for 10 damage."
    lines[passed.line - 1] = attack
    assert [finding.rule for finding in judge(read("\n".join(lines), catalogue)).breaches] == ["first-turn-attack"]


def test_a_bench_of_3_is_broken_by_the_matches_whose_boards_show_4(matches, boards):
    small = replace(STANDARD, bench_size=3)
    crowded = {name for name, each in boards.items() if any(board.benched > 3 for board in each)}
    assert {name for name, match in matches.items() if judge(match, small).breaches} == crowded


def test_the_index_of_cards_that_lift_a_limit_is_current(printings):
    assert TABLE.read_text(encoding="utf-8") == write_table(printings), "run replay.scripts.limit_lifters"


def test_a_name_in_any_language_never_understates_a_pokemons_prizes(printings):
    pokemon = (card for card in printings if card.category == "pokemon" and card.released >= "2017")
    assert [name for card in pokemon for name in card.names.values() if prize_value(name) < card.prizes] == []


@pytest.mark.parametrize(
    ("topic", "lifting", "not_lifting"),
    [
        ("first_turn_play", {"Carmine", "Beauty", "Team Rocket's Proton"}, {"Battle VIP Pass", "Rare Candy"}),
        ("first_turn_attack", {"Meloetta ex", "Volbeat", "Exeggcute"}, {"Terapagos ex", "Scream Tail ex"}),
        ("early_evolution", {"Forest of Vitality", "Luxio", "Eevee"}, {"Eevee ex", "Grand Tree", "Rare Candy"}),
        ("extra_supporter", {"Lt. Surge's Strategy", "Grant"}, {"Pal Pad", "Iono"}),
        ("extra_energy", {"Primarina", "Dragonair"}, {"Baxcalibur", "Crispin"}),
        ("larger_bench", {"Area Zero Underdepths", "Eternatus VMAX"}, {"Collapsed Stadium"}),
        ("one_more_prize", {"Iron Hands ex", "Briar", "Togekiss"}, {"Iono", "Counter Catcher", "Legacy Energy"}),
        ("gives_prize", {"Luxurious Cape", "Lt. Surge's Bargain"}, {"Briar"}),
        ("fewer_prizes", {"Legacy Energy", "Lillie's Pearl", "Glimmora"}, {"Special Red Card"}),
        ("extra_turn", {"Origin Forme Dialga VSTAR", "Medicham V"}, {"Dipplin"}),
    ],
)
def test_topics_pick_out_the_cards_that_lift_a_limit(topic, lifting, not_lifting, printings):
    cards_ = [card for card in printings if card.identity in lifting | not_lifting]
    texts = ((card, text) for card in cards_ for text in (card.text, *(move.text for _, move in card.moves())))
    assert {card.identity for card in cards_} == lifting | not_lifting
    assert {card.identity for card, text in texts if topic in topics_of(text)} == lifting


# A rules change, against a scan of the boards that knows no rule


@pytest.fixture(scope="module")
def boards(matches):
    def glances(match):
        board = start(match.header)
        for event in match.events:
            if event is not match.header:
                apply(board, event)
            benched, empty = max(len(side.bench) for side in board.sides), not any(s.in_play for s in board.sides)
            yield SimpleNamespace(step=board.step, turn=board.turn, benched=benched, empty=empty)

    return {name: list(glances(match)) for name, match in matches.items()}


@pytest.fixture
def first_steps(matches):
    def steps(**values):
        found = {name: changes_in(match, STANDARD, replace(STANDARD, **values)) for name, match in matches.items()}
        return {name: changes[0].step for name, changes in found.items() if changes}

    return steps


def firsts(steps):
    return {name: min(found) for name, found in steps.items() if found}


@pytest.mark.parametrize("size", [2, 3, 4])
def test_a_smaller_bench_reports_the_matches_and_steps_at_which_a_bench_outgrows_it(size, boards, first_steps):
    steps = {name: [b.step for b in each if b.benched > size] for name, each in boards.items()}
    assert 0 < len(firsts(steps)) < len(boards)
    assert first_steps(bench_size=size) == firsts(steps)


def test_no_retreat_on_turn_1_reports_the_matches_with_one_on_the_first_turn_of_a_game(matches, boards, first_steps):
    def retreats(name):
        opening = 1
        for board, event in zip(boards[name], matches[name].events, strict=True):
            if board.empty:
                opening = board.turn + 1
            elif board.turn == opening and isinstance(event, e.Retreated):
                yield board.step

    scanned = firsts({name: list(retreats(name)) for name in boards})
    assert first_steps(first_turn_retreat=False) == scanned
    assert {boards[name][step].turn > 1 for name, step in scanned.items()} == {True, False}  # One is in Sudden Death.


def test_no_change_and_a_default_that_the_cards_override_report_nothing(first_steps):
    assert first_steps() == first_steps(resistance="-20", weakness="x3") == {}
    assert first_steps(resistance="-20", type_amounts="fixed")
