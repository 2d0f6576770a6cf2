LIST = "4 Dreepy TWM 128\n4 {}\n52 Fire Energy\n"


def test_legal_names_each_card_and_fails_only_for_an_illegal_one(cli, tmp_path):
    old, unknown, own = tmp_path / "old.txt", tmp_path / "unknown.txt", tmp_path / "own.toml"
    old.write_text(LIST.format("Iono PAL 185"))
    unknown.write_text(LIST.format("Fakemon XYZ 1"))
    own.write_text('extends = "expanded"\nbanned = ["Dreepy"]')
    result = cli("decks", "legal", "--json", "--date", "2026-04-01", old, unknown)
    rows = [(row["file"], row["card"], row["kind"]) for row in result.rows]
    assert (result.status, rows) == (1, [(str(old), "Iono", "not-in-format"), (str(unknown), "Fakemon", "not-known")])
    assert cli("decks", "legal", unknown).status == 0
    assert "Legal in Standard" in cli("decks", "legal", "--date", "2026-04-01", "--in-person", old).out
    assert "Dreepy TWM 128 is banned in own." in cli("decks", "legal", "--format", own, old).out
    assert [cli("decks", "legal", *wrong).status for wrong in (("--format", "modern", old), (own,))] == [2, 2]


def test_an_events_format_is_set_and_taken_back(cli, tmp_path):
    (sheet := tmp_path / "cup.csv").write_text("Round,Player 1,Player 2,Winner\n1,Ash,Brock,Ash\n")
    event = cli("tournament", "import", "--json", sheet).rows[0]["tournament"]
    for given, stored in (("GLC", "glc"), ("modern", "glc"), ("", None)):
        cli("tournament", "set", event, "--format", given)
        assert cli("tournament", "list", "--json").rows[0]["format"] == stored


def test_a_list_is_tested_and_two_saved_versions_are_compared(cli, tmp_path):
    for card in ("Ultra Ball", "Budew PRE 4"):
        (file := tmp_path / "list.txt").write_text(LIST.format(card))
        cli("decks", "add", "Mine", file)
    quick = ("--matches", "20", "--against", "Mega Lucario", "--jobs", "1")
    alone = cli("decks", "test", file, "--need", "Dreepy + Budew", *quick)
    assert [text for text in ("34.6%", "Dreepy + Budew", "Early attacks, simulated") if text not in alone.out] == []
    rows = cli("decks", "test", "--json", "Mine@1", "Mine", *quick).rows
    assert (rows[0]["figure"], round(rows[0]["change"], 3), rows[0]["simulated"]) == ("mulligan", -0.254, False)
    assert (rows[-1]["figure"], rows[-1]["simulated"], rows[-1]["low"] < rows[-1]["high"]) == ("wins", True, True)
    file.write_text(LIST.format("Pikachu BS 58"))
    unplayable = cli("decks", "test", file)
    assert (unplayable.status, "34.6%" in unplayable.out, "Pikachu BS 58" in unplayable.err) == (1, True, True)
    assert cli("decks", "test", "Nothing").status == 2
