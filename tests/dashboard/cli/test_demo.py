import shlex

from replay import Library
from replay.play import standard_decks
from replay.samples import SAMPLES, remove_samples


def test_the_demo_is_safe_to_run_twice_and_restores_removed_samples(cli, home):
    assert cli("demo", "--no-dashboard", "--simulated", 3).status == 0
    listed = cli("list", "--json").rows
    assert [row["source"] for row in listed] == ["simulated"] * 3 + ["sample"] * len(SAMPLES)
    with Library(home) as library:
        assert {deck for row in listed[:3] for deck in library.load(row["match"]).header.decks} <= {*standard_decks()}
        position = library.store.position()
        cli("demo", "--no-dashboard", "--simulated", 3)
        assert library.store.position() == position
        remove_samples(library)
    assert cli("list", "--json").rows == []
    cli("demo", "--no-dashboard", "--simulated", 3)
    assert cli("list", "--json").rows == listed


def test_the_demo_serves_the_dashboard_of_its_home(cli, home, monkeypatch):
    served = []
    monkeypatch.setattr("dashboard.web.launch.serve", lambda *arguments: served.append(arguments))
    cli("demo", "--port", 8765, "--simulated", 0)
    assert served == [(home, 8765)]


def test_the_commands_that_the_demo_suggests_show_a_missed_win_and_an_erratum(cli):
    hints = cli("demo", "--no-dashboard", "--simulated", 0).err.splitlines()
    review, erratum = (shlex.split(line.partition("  prizelog ")[2]) for line in hints if "  prizelog " in line)
    assert "Red had a sure win" in cli(*review).out
    assert "Dragapult Dusknoir" in cli(*erratum, "--matches", 10, "--jobs", 1).out
