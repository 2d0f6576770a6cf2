"""A settling shows at the step on screen, or is refused; and it can be taken back."""

import pytest

from eventstore.errors import InputError
from eventstore.records import PokemonSettled
from replay import Library, cards, samples
from replay.boards.board import names
from replay.boards.doubts import boards_without_early_doubts, other_reading, shown_board
from replay.importing import ImportOptions, import_text, reimport, settle, settling, unsettle
from replay.review import story
from tests.replay.test_importing import OPEN_ENDED, add


def look(pokemon):
    return pokemon.name, pokemon.damage, sorted(names(pokemon.under + pokemon.attached))


def red(library, match):
    return library.load(match).board().side("Red")


@pytest.fixture(scope="module")
def real(shared, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    cards.load(home, shared / "cards" / "cards.jsonl.gz")
    with Library(home) as library:
        yield library


@pytest.mark.parametrize(
    ("log", "line"), [("en-26", 87), ("en-25", 185), ("en-55", 114), ("en-01", 293), ("en-29", 86), ("en-08", 154)]
)
def test_each_reading_of_each_pokemon_shows_as_certain_once_it_is_chosen(real, shared, log, line):
    match = add(real, (shared / "live" / "logs" / f"{log}.txt").read_text(encoding="utf-8"))
    before, tried = real.load(match), 0
    step = next(each.step for each in story(before) if each.event.line == line)
    for seat, side in enumerate(shown_board(before, step).sides):
        for pokemon in (each for each in side.in_play if each.doubt):
            doubt = other_reading(pokemon)
            other = {True: (doubt.name, doubt.damage, sorted(doubt.under + doubt.attached))} if doubt else {}
            for is_other, wanted in {False: look(pokemon), **other}.items():
                settle(real, match, step, pokemon.id, other=is_other)
                after, (record,) = real.load(match), real.entry(match).settled
                at = settling.step_of_settling(after, record)
                alike = [each for each in shown_board(after, at).sides[seat].in_play if look(each) == wanted]
                assert after.events[at].line == line
                assert sum(each.certain for each in alike) >= record.copies >= 1
                assert ("another" in settling.outcome(after, record)) == all(
                    each.id != pokemon.id and record.spot == "bench" for each in alike
                )
                unsettle(real, match)
                assert real.load(match).events == before.events
                tried += 1
    assert tried


def test_a_doubt_is_not_shown_before_the_step_that_causes_it(library):
    match = library.load(add(library, OPEN_ENDED))
    shown = list(boards_without_early_doubts(match))
    attached, retreated = [step for step in story(match) if step.event.line in (16, 17)][:2]
    assert not all(each.certain for each in match.board(attached.through).side("Red").in_play)
    assert all(each.certain for each in shown[attached.through].side("Red").in_play)
    assert not shown[retreated.through].side("Red").active.certain


@pytest.mark.parametrize("which", [0, 1])
def test_of_two_look_alikes_the_one_that_was_meant_takes_the_other_reading(library, which):
    log = OPEN_ENDED.partition("Red retreated")[0].replace("Red attached", "Red played Bud to the Bench.\nRed attached")
    match = add(library, log.replace("A, B", "Bud, Sun Energy") + "Red attached Sun Energy to Bud on the Bench.\n")
    bare = [each for each in red(library, match).bench if not each.attached][which]
    settle(library, match, -1, bare.id, other=True)
    assert names(red(library, match).find(bare.id).attached) == ["Sun Energy"]


def test_a_reading_that_the_rebuilt_match_does_not_show_is_refused_and_not_stored(library, monkeypatch):
    match, rebuilt = add(library, OPEN_ENDED), settling.rebuilt
    monkeypatch.setattr(settling, "rebuilt", lambda *given: rebuilt(*given[:3], ()))
    with pytest.raises(InputError, match="Nothing was changed"):
        settle(library, match, -1, red(library, match).active.id, other=True)
    assert library.entry(match).settled == []


def test_a_settling_that_was_taken_back_stays_so_through_a_reimport_and_an_old_archive(library):
    match = add(library, OPEN_ENDED)
    settle(library, match, -1, red(library, match).active.id, other=True)
    archive = library.export(match).decode()
    unsettle(library, match)
    add(library, archive)
    list(reimport(library))
    assert not red(library, match).active.certain and library.entry(match).settled == []


def test_a_settling_that_comes_with_another_copy_shows_on_the_board(library, tmp_path):
    with Library(tmp_path / "other") as other:
        match = add(other, OPEN_ENDED)
        settle(other, match, -1, red(other, match).active.id, other=True)
        add(library, OPEN_ENDED)
        add(library, other.export(match).decode())
    whole = add(library, OPEN_ENDED + "Blue's Turn\nBlue drew a card.\n")
    assert [(red(library, each).active.certain, red(library, each).active.attached) for each in (match, whole)] == [
        (True, [])
    ] * 2


def test_a_record_of_the_first_release_still_settles(library):
    match = add(library, OPEN_ENDED)
    library.annotate(match, PokemonSettled(18, 0, "active", "Bud"))
    list(reimport(library))
    assert (red(library, match).active.certain, red(library, match).active.attached) == (True, [])


@pytest.mark.parametrize("name", ["Onix", "Mossling"])
def test_settling_never_strips_card_facts_that_the_home_lacks(library, synced_elsewhere, name):
    options = ImportOptions(catalogue=synced_elsewhere)
    log = (samples.FOLDER / "logs" / "4-brock.txt").read_text(encoding="utf-8").replace("Onix", name)
    before = library.load(import_text(library, log, options=options).matches[0])
    step, pokemon = next(
        (board.step, each.id)
        for board in boards_without_early_doubts(before)
        for side in board.sides
        for each in side.in_play
        if each.doubt
    )
    if name == "Onix":
        settle(library, before.id, step, pokemon)
    else:
        with pytest.raises(InputError, match="Sync the card catalogue"):
            settle(library, before.id, step, pokemon)
    assert library.load(before.id).header.cards == before.header.cards
