import pytest

from eventstore.values import Face
from replay.cards import (
    Lineup,
    count_cards,
    find_printing,
    format_decklist,
    parse_decklist,
    problems,
    read_decklist,
)
from replay.files.text import decode
from replay.live.parse import parse_logs


@pytest.fixture(scope="module")
def real(every_card):
    return every_card


@pytest.fixture(scope="module")
def matches(shared):
    found = []
    for file in sorted((shared / "live" / "logs").iterdir()):
        log = parse_logs(decode(file.read_bytes()))[0]
        faces = [face for line in log.statements for face in (line.pokemon, line.from_pokemon, *line.cards) if face]
        uses = [line for line in log.statements if line.kind in ("used", "attacked") and line.from_pokemon]
        found.append((log.language, faces, [(line.from_pokemon.name, line.name) for line in uses]))
    return found


def test_every_card_in_the_real_logs_is_known(real, matches):
    kinds = {card.name: card.kind for match in matches for card in Lineup(real, *match).facts()}
    assert len(kinds) > 600 and [name for name, kind in kinds.items() if not kind] == []


def test_facts_found_without_ids_agree_with_the_ids(real, matches):
    compared = 0
    for language, faces, moves in matches:
        blind = {card.name: card for card in Lineup(real, language, [Face(face.name) for face in faces], moves).facts()}
        for face in {face for face in faces if face.printing}:
            printing = real.by_live_id(face.printing)
            for field in ("kind", "hp", "types", "retreat", "weaknesses", "resistances", "prizes", "evolves_from"):
                assert getattr(blind[face.name], field) in (None, getattr(printing, field)), (face, field)
            compared += 1
    assert compared > 200


def test_every_real_decklist_is_read_checked_and_written(real, shared):
    files = sorted((shared / "tournaments" / "decklists").iterdir())
    assert files
    for file in files:
        deck = read_decklist(file).entries
        assert [entry for entry in deck if not find_printing(entry, real)] == []
        assert len(problems(deck, real)) == (2 if file.name.startswith("invalid") else 0), file.name
        assert count_cards(parse_decklist(format_decklist(deck, real)).entries, real) == count_cards(deck, real)


@pytest.mark.parametrize(
    ("line", "card_id"),
    [
        ("1 Unown UF A", "exu-A"),
        ("1 Unown UF ?", "exu-%3F"),
        ("1 Dialga DPP 17", "dpp-DP17"),
        ("1 Dark Dragonair TRR 31", "ex7-31"),
        ("1 Pikachu EX 124", "ecard1-124"),
        ("1 Pikachu EX XY174", "xyp-XY174"),
    ],
)
def test_a_rare_code_or_number_finds_its_very_card(real, line, card_id):
    deck = parse_decklist(line).entries
    (written,) = parse_decklist(format_decklist(deck, real)).entries
    assert find_printing(deck[0], real).id == find_printing(written, real).id == card_id


def test_copies_from_a_set_that_the_catalogue_lacks_count_with_the_others(real):
    deck = parse_decklist("4 Ultra Ball 30C 128\n4 Ultra Ball MEG 131\n1 Dreepy").entries
    assert problems(deck, real, size=9) == ["The deck has 8 copies of Ultra Ball; it may have 4."]
