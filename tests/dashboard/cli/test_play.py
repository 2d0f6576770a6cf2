import re
import shutil

import pytest

from eventstore import events as e
from replay import Library
from replay.play import RandomBot, built_in_cards, built_in_decks, play_again, play_match, standard_decks
from replay.variations.menu import card_lines, line_for
from tests.conftest import ROOT

START = ("play", "--deck", "Wildfire", "--against", "Glacier", "--seed", 5)


@pytest.fixture
def short(tmp_path):
    (tmp_path / "short.toml").write_text('extends = "standard"\nprizes = 1\ndeck_size = 20', encoding="utf-8")
    return ("--ruleset", tmp_path / "short.toml")


def only_match(home):
    with Library(home) as library:
        (entry,) = library.entries()
        return entry, library.load(entry.id)


def test_a_person_plays_a_whole_match_which_is_legal_stored_and_can_be_played_again(cli, home, short):
    result = cli(*START, *short, "--as", "[red]Ann", stdin=b"1\n" * 500)
    entry, match = only_match(home)
    assert result.status == 0 and f"{entry.winner} wins" in result.out and entry.id in result.out
    assert (entry.summary.players, entry.me, entry.origin) == (("[red]Ann", "Bot"), 0, "simulated")
    assert cli("check").status == 0 and play_again(match.events).split is None


def test_the_bots_hidden_cards_are_never_shown(cli, home):
    shown = cli(*START, stdin=b"1\n" * 4).out
    side = only_match(home)[1].board().sides[1]
    laid_out = [*side.discard.known, *(card for pokemon in side.in_play for card in (pokemon.card, *pokemon.attached))]
    public = {*built_in_decks()["Wildfire"].cards, *(card.name for card in laid_out)}
    hidden = {card.name for card in side.hand.known} - public
    assert hidden and not [name for name in hidden if name in shown]


def test_a_match_that_is_left_is_kept_and_goes_on_where_it_stopped(cli, home):
    left = cli(*START, stdin=b"1\n" * 6 + b"quit\n")
    entry, before = only_match(home)
    assert not entry.summary.finished and f"play --from {entry.id[:8]}" in left.out
    cli("play", "--from", entry.id[:8], stdin=b"1\n1\nconcede\n")
    _, after = only_match(home)
    assert after.events[: len(before)] == before.events and after.events[-1] == e.MatchEnded(1, ("concession",))


def test_a_match_that_was_left_under_the_first_engine_goes_on(cli, home):
    home.mkdir(exist_ok=True)
    shutil.copy(ROOT / "fixtures" / "first-engine" / "events.sqlite", home)
    result = cli("play", "--from", "6a6a6030", stdin=b"1\nconcede\n")
    with Library(home) as library:
        left, after = library.load("6a6a6030"), library.load(re.search(r"stored as (\w+)", result.out)[1])
    assert after.events[1 : len(left)] == left.events[1:] and after.events[-1] == e.MatchEnded(1, ("concession",))


def test_a_person_plays_a_real_deck_reads_its_cards_leaves_and_goes_on(cli, home):
    start = ("play", "--deck", "dragapult dusknoir", "--seed", 1)
    shown = cli(*start, stdin=b"drakloak\n" + b"1\n" * 40 + b"quit\n").out
    entry, before = only_match(home)
    assert (
        re.search(r"(?s)Ability Recon Directive: .{0,60}top\s+2\s+cards", shown)
        and before.header.decks[1] in standard_decks()
    )
    assert cli("play", "--from", entry.id, stdin=b"1\n" * 2000).status == 0
    _, after = only_match(home)
    assert after.events[: len(before)] == before.events and after.board().finished and cli("check").status == 0


def test_a_person_takes_over_a_simulated_match_at_a_step(cli, home):
    cli("simulate", "--matches", 1)
    entry, old = only_match(home)
    result = cli("play", "--from", entry.id, "--step", 40, "--as", "south", stdin=b"1\nconcede\n")
    with Library(home) as library:
        new = library.load(re.search(r"stored as (\w+)", result.out)[1])
        assert len(library.entries()) == 2
    assert "You are South" in result.out and new.events[1:41] == old.events[1:41] and new.events[-1].winner == 0


def test_the_menu_explains_cards_and_shrugs_off_other_words(cli):
    result = cli("play", stdin="0\n99\n²\n\nback\nboard\narcanine\n".encode())
    assert result.status == 0 and "Choose your deck" in result.out and "The choices are 1 to" in result.out
    assert "Take Down (Fire, Fire, Colorless, Colorless): 80 damage. Do 30 damage" in result.out
    assert cli("list", "--json").rows == []


def test_every_option_has_words_of_its_own_and_every_card_a_description():
    class Reader(RandomBot):
        def choose(self, decision):
            assert len({line_for(decision, option)[:2] for option in decision.options}) == len(decision.options)
            return super().choose(decision)

    for seed in range(12):
        play_match(seed, "italian-guide", bots=[Reader, "sensible"])
    for seed, deck in enumerate(standard_decks()):
        play_match(seed, decks=[deck], bots=[Reader, "random"])
    assert all(all(card_lines(card)) for card in built_in_cards().values())


def test_what_cannot_be_taken_over_is_explained(cli, home):
    cli("simulate", "--matches", 1)
    simulated = only_match(home)[0].id
    with Library(home) as library:
        recorded = library.record([e.MatchStarted(("Ann", "Bo"))])
    for arguments, message in [
        (("--from", recorded), "There is no position"),
        (("--from", simulated), "Give a --step"),
        (("--from", simulated, "--step", 9999), "There is no step 9999"),
        (("--from", simulated, "--step", 9, "--as", "East"), "did not play"),
        (("--from", simulated, "--deck", "Dojo"), "those of that match"),
        (("--step", 3), "needs --from"),
    ]:
        result = cli("play", *arguments)
        assert result.status == 2 and message in result.err


def test_a_real_match_is_taken_over_with_its_hidden_cards_dealt(cli, home):
    cli("import", ROOT / "replay" / "samples" / "logs" / "4-brock.txt")
    real = only_match(home)[0]
    assert "Give a --step" in cli("play", "--from", real.id).err
    result = cli("play", "--from", real.id, "--step", 60, "--as", "brock", "--seed", 1, stdin=b"1\nquit\n")
    assert "You are Brock, against Red" in result.out and "a usual list of Dragapult" in result.err
    with Library(home) as library:
        (played,) = (entry for entry in library.entries() if entry.id != real.id)
        assert library.entry(real.id).visible and played.summary.players[played.me] == "Brock"
    assert cli("play", "--from", played.id, stdin=b"concede\n").status == 0
