"""A user's card scripts go with their backup."""

import pytest

from replay import Library
from replay.backups import back_up, restore_backup
from replay.scripts.home_cards import HomeCards

SCRIPT = '[[cards]]\ncard = "Cheren"\n[cards.text]\nscript = ["Draw({})"]\n'


def write_acts(home, cards):
    (home / "scripts").mkdir(parents=True)
    (home / "scripts" / "chéren.toml").write_text(SCRIPT.format(cards), encoding="utf-8")


def cheren(home):
    return HomeCards(home).cards_named("Cheren")[0].script.text()


@pytest.fixture(params=["backup", "home"])
def source(request, tmp_path):
    write_acts(tmp_path / "old", 5)
    with Library(tmp_path / "old") as old:
        made = back_up(old, tmp_path / "backup.sqlite")
    assert made.problems == []
    return made.file if request.param == "backup" else tmp_path / "old"


def test_a_new_home_plays_by_the_restored_scripts(source, tmp_path):
    with Library(tmp_path / "new") as new:
        first, second = restore_backup(new, source), restore_backup(new, source)
    assert cheren(new.home) == "Draw 5 cards."
    assert "chéren.toml" in first.remarks[0] and (first.problems, second.remarks) == ([], [])


def test_a_home_keeps_its_own_script_and_gets_the_other_set_aside(source, tmp_path):
    write_acts(tmp_path / "new", 4)
    with Library(tmp_path / "new") as new:
        first, second = restore_backup(new, source), restore_backup(new, source)
    [aside] = (new.home / "scripts" / "restored").iterdir()
    assert (cheren(new.home), aside.read_text(encoding="utf-8")) == ("Draw 4 cards.", SCRIPT.format(5))
    assert "not used" in first.remarks[0] and second.remarks == []
