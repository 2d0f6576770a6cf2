import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from replay.engine.use import Use
from replay.scripts.language import BENCHED, DONE, FIRE, SELF, Action, Detach, Hit, Word
from replay.scripts.notation.files import WrittenScript, script_from
from replay.scripts.notation.reading import MistakeError, read
from replay.scripts.notation.vocabulary import constants, makers
from replay.scripts.notation.writing import parts_of, written
from replay.scripts.sets import scripts

MANUAL = (Path(__file__).parents[3] / "docs" / "scripts.md").read_text(encoding="utf-8")


def test_every_script_reads_back_as_it_was_written():
    parts = {part for script in scripts().values() for part in (*parts_of(script), script.when) if part}
    assert len(parts) > 1000
    assert [written(part) for part in parts if read(written(part), Word) != part] == []


def test_notation_builds_the_tree_that_python_does():
    text = "Detach(SELF[~BENCHED], 2, FIRE) >> Hit(plus=50 * DONE, when=DONE == 2)"
    assert read(text, Action) == Detach(SELF[~BENCHED], 2, FIRE) >> Hit(plus=50 * DONE, when=DONE.equals(2))


def test_each_example_of_the_manual_is_a_script():
    examples = re.findall(r"^\| [A-Z].* \| `([A-Z]\w+\(.*)` \|$", MANUAL, re.M)
    assert len(examples) >= 20
    assert all(read(text, Word).text() for text in examples)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Drw(2)", "no `Drw`. Did you mean `Draw`?"),
        ("Switch(THEIR_BENC)", "Did you mean `THEIR_BENCH`?"),
        ("Draw", "Write `Draw(…)`"),
        ("Draw(1, 2)", "`Draw` takes count"),
        ("Draw(2", "never closed"),
        ("Draw(5000)", "more than 1000"),
        ("Heal(30, HAND)", "`on` must be Pokémon in play, and is a pile"),
        ('Afflict("poisond")', "Did you mean `poisoned`?"),
        ("Draw(HAND // 0)", "only by a plain number above 0"),
        ("Draw(1) and Draw(2)", "write `&`, `|` and `~`"),
        ("BASIC", "must be an action, and is a filter"),
        ("print(1)", "there is no `print`"),
        ("SELF.who", "no part of the card language"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(text, cause):
    with pytest.raises(MistakeError, match=re.escape(cause)):
        read(text, Action)


@pytest.mark.parametrize("text", ["Damage(35, THEIR_BENCH)", "Hit(plus=5)", "Heal(15)", 'Modify("takes", SELF, -3)'])
def test_damage_that_no_counters_could_show_is_refused(text):
    with pytest.raises(MistakeError, match="come in tens"):
        script_from(WrittenScript(text), "attack", "Tackle")


@pytest.mark.parametrize("text", ["Spread(-4, THEIR_BENCH)", "Draw(1 - 3)", "Heal(-30)", "Hit(base=-10)"])
def test_a_count_below_nothing_is_refused(text):
    with pytest.raises(MistakeError, match="cannot be below 0"):
        script_from(WrittenScript(text), "attack", "Tackle")


@pytest.mark.parametrize(
    ("text", "in_play"), [("Bench(DISCARD, 3)", ["Dreepy"]), ("Attach(DISCARD, 3)", ["Jet Energy"])]
)
def test_a_script_with_no_filter_brings_only_fitting_cards_into_play(text, in_play, table):
    game = table(["Budew PRE 4"], ["Budew PRE 4"], you={"discard": ["Switch", "Dreepy TWM 128", "Jet Energy"]})
    mine = game.me.active
    script_from(WrittenScript(text), "ability", "Mine").run(Use(game.state, 0, 0, mine.card, mine, "Mine", "ability"))
    assert [card.name for card in (*mine.attached, *(each.card for each in game.me.bench))] == in_play


def test_a_word_is_still_one_when_other_code_builds_on_it():
    class Quiet(makers()["Draw"], frozen=True):
        pass

    assert makers.__wrapped__()["Draw"] is Quiet.__base__


_names = st.sampled_from(sorted(makers()))
_notation = st.recursive(
    st.sampled_from([*constants(), "0", "2", "-30", '"hp"', '"damaged"', "None", "True", "[]"]),
    lambda inner: st.one_of(
        st.builds(lambda name, parts: f"{name}({', '.join(parts)})", _names, st.lists(inner, max_size=3)),
        st.builds("({} {} {})".format, inner, st.sampled_from(["&", "|", ">>", "*", "-", "//", ">=", "=="]), inner),
        st.builds("{}[{}]".format, inner, inner),
        st.builds("~{}".format, inner),
    ),
    max_leaves=5,
)


@given(_notation)
def test_any_mixture_of_words_is_a_script_or_a_named_mistake(text):
    try:
        word = read(text, Word)
    except MistakeError as error:
        assert "`" in str(error) or "largest number" in str(error)
    else:
        assert read(written(word), Word) == word
