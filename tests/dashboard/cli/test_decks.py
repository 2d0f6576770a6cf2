import re


def test_a_deck_is_saved_listed_and_printed_as_it_can_be_read_again(cli, decklist):
    assert cli("decks", "add", "Zard", decklist) == (0, "Saved Zard, version 1, with 60 cards.\n", "")
    printed = cli("decks", "show", "zard").out
    assert "4 Charmander ASC 20" in printed
    cli("decks", "add", "Copy", "-", stdin=printed.encode())
    assert cli("decks", "show", "Copy").out == printed
    cli("decks", "use", "Zard")
    assert cli("decks", "list", "--json").rows == [
        {"deck": name, "version": 1, "cards": 60, "current": name == "Zard"} for name in ("Copy", "Zard")
    ]
    assert cli("decks", "use", "--none").out == "New imports take no deck.\n"


def test_a_faulty_list_is_kept_with_warnings(cli):
    result = cli("decks", "add", "Odd", "-", stdin=b"5 Iono\nwhat else?\n")
    assert result.status == 0
    assert all(warning in result.err for warning in ("line 2", "has 5 cards", "5 copies of Iono"))


def test_check_shows_the_prizes_that_the_log_shows_taken(cli, match, log, decklist):
    assert cli("decks", "check", match).status == 2
    cli("decks", "add", "Zard", decklist)
    cli("decks", "assign", match, "Zard")
    result = cli("decks", "check", match, "--json")
    taken = re.findall(r"(.+) was added to Red's hand", log.read_text(encoding="utf-8"))
    assert result.status == 0
    assert sorted(row["card"] for row in result.rows for _ in range(row["prized"])) == sorted(taken)
    assert f"Red's Prizes: {6 - len(taken)} unknown" in cli("decks", "check", match).out


def test_check_names_a_card_that_the_list_lacks_with_status_1(cli, match, decklist):
    altered = decklist.read_bytes().replace(b"Charmander ASC 20", b"Vulpix")
    result = cli("decks", "check", match, "--decklist", "-", "--json", stdin=altered)
    (stray,) = (row for row in result.rows if row["stray_step"] is not None)
    assert (result.status, stray["card"], stray["listed"]) == (1, "Charmander", 0)
    assert "Charmander" in cli("show", match, "--step", stray["stray_step"]).out
