def test_a_removed_match_is_out_of_view_until_it_is_restored(cli, match):
    assert cli("remove", match[:4], match).out == "Removed 1 match.\n"
    assert cli("list", "--json").rows == []
    assert [row["state"] for row in cli("list", "--all", "--json").rows] == [["removed"]]
    assert cli("restore", match).out == "Restored 1 match.\n"
    assert len(cli("list", "--json").rows) == 1


def test_nothing_is_removed_if_one_id_is_wrong(cli, match):
    assert cli("remove", match, "zz").status == 2
    assert len(cli("list", "--json").rows) == 1


def test_the_samples_go_at_once(cli):
    cli("demo", "--no-dashboard", "--simulated", 2)
    assert cli("remove", "--samples").status == 0
    assert cli("list", "--json").rows == []
