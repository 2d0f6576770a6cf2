import pytest

from eventstore import events as e
from replay.boards.board import names
from replay.live.rebuild import hindsight

TWO_BUDS = """
Red played Bud to the Bench.
Red played Bud to the Bench.
Red attached Sun Energy to Bud on the Bench.
Red retreated Bud to the Bench.
Red's Bud is now in the Active Spot.
Red ended their turn.
Blue's Turn
Blue drew a card.
"""
KNOCKED_OUT = """Blue's Cub used Bite on Red's Bud for 60 damage.
Red's Bud was Knocked Out!
{discard}Blue took a Prize card.
A card was added to Blue's hand.
Red's Bud is now in the Active Spot.
"""


@pytest.mark.parametrize(
    ("discard", "held"), [("Sun Energy was discarded from Red's Bud.\n", ["Sun Energy"]), ("", [])]
)
def test_the_cards_discarded_at_a_knock_out_show_which_copy_came_up(play, discard, held):
    game = play(TWO_BUDS + KNOCKED_OUT.format(discard=discard))
    active = game.at("Blue drew").side("Red").active
    assert (names(active.attached), active.certain) == (held, True)


def test_a_copy_that_the_log_leaves_open_is_uncertain_and_carries_the_other_reading(play):
    game = play(TWO_BUDS)
    active = game.board().side("Red").active
    assert (names(active.attached), active.certain, active.doubt.attached) == (["Sun Energy"], False, ())
    assert all(pokemon.certain for pokemon in game.at("Red attached").side("Red").in_play)


def test_no_board_passes_for_certain_on_the_step_that_clouds_it(play):
    game = play(TWO_BUDS)
    step = game.events.index(game.of(e.Retreated)[0])
    assert not game.board(step).side("Red").active.certain


def test_energy_paid_to_retreat_shows_which_copy_was_active(play):
    game = play(f"""{TWO_BUDS}Blue ended their turn.
Red's Turn
Red drew Lantern.
Red retreated Bud to the Bench.
- Sun Energy was discarded from Red's Bud.
Red's Bud is now in the Active Spot.
""")
    assert game.at("Blue drew").side("Red").active.certain


def test_a_pokemon_does_not_evolve_in_the_turn_that_it_was_played(play):
    game = play("""
        Red played Bud to the Bench.
        Red ended their turn.
        Blue's Turn
        Blue drew a card.
        Red's Turn
        Red drew Lantern.
        Red played Bud to the Bench.
        Red evolved Bud to Bloom on the Bench.
    """)
    assert [pokemon.name for pokemon in game.board().side("Red").bench] == ["Bloom", "Bud"]


def test_counters_go_on_different_copies_when_one_could_not_survive_them_all(play, catalogue):
    text = """
        Red played Bud to the Bench.
        Red played Bud to the Bench.
        Blue's Turn
        Blue drew a card.
        Blue's Cub used Scatter.
        - Blue put 5 damage counters on Red's Bud.
        - Blue put 5 damage counters on Red's Bud.
        - Blue put 5 damage counters on Red's Bud.
        Red's Turn
    """
    buds = play(text, cards=catalogue).board().side("Red").in_play
    assert [(bud.damage, bud.certain) for bud in buds] == [(50, True)] * 3
    assert not any(bud.certain for bud in play(text).board().side("Red").in_play)


@pytest.mark.parametrize(("aftermath", "hp"), [("Blue's Cub was Knocked Out!\n", 50), ("", 70)])
def test_damage_shows_which_printing_it_is_from_the_start(play, catalogue, aftermath, hp):
    game = play(f"Red's Bud used Poke on Blue's Cub for 60 damage.\n{aftermath}Blue's Turn\n", cards=catalogue)
    assert game.at("Red drew Sun").side("Blue").active.hp == hp


def test_hp_counts_a_tool_until_a_stadium_switches_it_off(play, catalogue):
    text = "Red attached Cloak to Bud in the Active Spot.\nRed played Fog to the Stadium spot.\n"
    game = play(text, "Bud, Cloak, Fog, A, B, C, D", catalogue)
    assert [game.at(line).side("Red").active.hp for line in ("Red drew Sun", "Red attached", "Red played Fog")] == [
        60,
        100,
        60,
    ]


def test_hp_is_unknown_for_a_card_that_the_catalogue_lacks(play, catalogue):
    game = play("Red played Novelty to the Bench.", "Bud, Novelty, A, B, C, D, E", catalogue)
    assert [pokemon.hp for pokemon in game.board().side("Red").in_play] == [60, None]


def test_a_pokemon_that_endures_is_left_on_10_hp(play, catalogue):
    text = """
        Blue's Turn
        Blue drew a card.
        Blue played Rock to the Bench.
        Red's Turn
        Red drew A.
        Red's Bud used Poke.
        - Blue's Rock took 200 damage.
        Blue's Turn
    """
    rock = play(text, cards=catalogue)
    assert [(each.damage, each.hp) for each in rock.board().side("Blue").bench] == [(70, 80)]


def test_counters_that_move_between_namesakes_change_pokemon(play):
    game = play("""
        Red played Bud to the Bench.
        Blue's Turn
        Blue drew a card.
        Blue's Cub used Bite on Red's Bud for 30 damage.
        Red's Turn
        Red drew A.
        Red's Bud used Share.
        - Red moved 2 damage counters from Red's Bud to Red's Bud.
    """)
    assert [bud.damage for bud in game.board().side("Red").in_play] == [10, 20]


@pytest.fixture
def no_foresight(monkeypatch):
    """Make a narrow search drop the right reading, as it may where a line further ahead settles things."""
    monkeypatch.setattr(hindsight.narrowing.Narrowing, "_not_doomed", lambda *_: [])


def test_readings_dropped_for_lack_of_room_leave_their_pokemon_uncertain(play, monkeypatch):
    monkeypatch.setattr(hindsight, "STRICT", hindsight.Beam(1, strict=True))
    monkeypatch.setattr(hindsight, "LENIENT", hindsight.Beam(1))
    assert not play(TWO_BUDS).board().side("Red").active.certain


def test_the_search_widens_when_a_narrow_one_fails(play, monkeypatch, no_foresight):
    monkeypatch.setattr(hindsight, "STRICT", hindsight.Beam(1, strict=True))
    active = play(TWO_BUDS + KNOCKED_OUT.format(discard="")).at("Blue drew").side("Red").active
    assert (active.attached, active.certain) == ([], True)


def test_the_search_widens_once_more_when_a_wide_one_drops_the_right_reading(play, monkeypatch, no_foresight):
    monkeypatch.setattr(hindsight, "STRICT", hindsight.Beam(1, strict=True))
    monkeypatch.setattr(hindsight, "LENIENT", hindsight.Beam(1))
    active = play(TWO_BUDS + KNOCKED_OUT.format(discard="")).at("Blue drew").side("Red").active
    assert (active.attached, active.certain) == ([], True)


def test_printed_hp_makes_nothing_certain_in_a_log_with_cards_newer_than_the_catalogue(play, catalogue):
    counters = "- Blue put 5 damage counters on Red's Bud.\n" * 2
    text = f"Red played Bud to the Bench.\nBlue's Turn\nBlue drew a card.\nBlue played Novelty.\n{counters}Red's Turn\n"
    buds = play(text, cards=catalogue).board().side("Red").in_play
    assert [(bud.damage, bud.certain) for bud in buds] == [(50, False)] * 2


def test_a_side_too_crowded_for_any_game_keeps_one_reading_and_admits_its_doubt(play, monkeypatch, no_foresight):
    monkeypatch.setattr(hindsight.search, "POKEMON_MAX", 2)
    game = play(TWO_BUDS + KNOCKED_OUT.format(discard=""), contradicted=True)
    assert not game.at("Blue drew").side("Red").active.certain
    assert "too many ways to try" in game.of(e.LineContradicted)[0].problem


def test_a_narrow_search_keeps_the_reading_that_the_next_knock_out_needs(play, monkeypatch):
    for beam in ("STRICT", "LENIENT", "WIDEST"):
        monkeypatch.setattr(hindsight, beam, hindsight.Beam(1))
    assert play(TWO_BUDS + KNOCKED_OUT.format(discard="")).at("Blue drew").side("Red").active.attached == []
