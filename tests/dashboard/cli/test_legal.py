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
