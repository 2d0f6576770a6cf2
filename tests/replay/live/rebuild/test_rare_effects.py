"""Effects that no real log at hand shows, printed as the client prints their nearest kin."""

import pytest

from eventstore import events as e
from replay.boards.board import names
from replay.cards import Catalogue
from replay.cards.lineup import Lineup
from replay.cards.printing import Move
from replay.live.rebuild.effects import effect_by_name, effect_of, parse_origins

BLUE = "Red ended their turn.\nBlue's Turn\nBlue drew a card.\n"
RED = "Blue ended their turn.\nRed's Turn\nRed drew Tree.\n"


def test_one_line_can_discard_cards_from_both_sides(play):
    game = play(f"""Red attached Lantern to Bud in the Active Spot.
{BLUE}Blue attached Cloak to Cub in the Active Spot.
Blue played Scrap.
- 2 cards were discarded from Red's Bud.
   • Lantern, Cloak
""")
    assert [names(side.discard.known) for side in game.board().sides] == [["Lantern"], ["Scrap", "Cloak"]]


def test_a_discard_that_names_its_user_in_a_mirror_match_reaches_whoever_holds_the_card(play):
    game = play(f"""Red attached Moon Energy to Bud in the Active Spot.
{BLUE}Blue played Bud to the Bench.
Blue played Mallet.
- Moon Energy was discarded from Blue's Bud.
""")
    assert names(game.board().side("Red").discard.known) == ["Moon Energy"]


def test_healing_and_conditions_reach_the_only_player_with_that_pokemon(play):
    game = play(f"""{BLUE}Blue's Cub used Nip on Red's Bud for 40 damage.
- Blue's Bud is now Confused.
- Blue's Bud healed 30 damage.
""")
    active = game.board().side("Red").active
    assert (active.damage, list(active.conditions)) == (10, ["confused"])


def test_cards_taken_off_by_devolving_can_be_listed_together_and_credited_to_the_attacker(play):
    game = play(f"""Red played Bud to the Bench.
{BLUE}{RED}Red evolved Bud to Bloom on the Bench.
Red evolved Bud to Tree in the Active Spot.
{BLUE}Blue's Cub used Rewind.
- Blue devolved Blue's Bloom to Bud on the Bench.
- Blue devolved Blue's Tree to Bud in the Active Spot.
- Blue shuffled 2 cards into their deck.
   • Bloom, Tree
""")
    red, blue = game.board().sides
    assert (sorted(names(red.deck.known)), red.deck.count, blue.deck.count) == (["Bloom", "Tree"], 47, 45)


def test_one_line_can_devolve_by_two_stages(play):
    game = play(f"""{BLUE}{RED}Red evolved Bud to Bloom in the Active Spot.
{BLUE}{RED}Red evolved Bloom to Tree in the Active Spot.
Red played Lantern.
- Red devolved Red's Tree to Bud in the Active Spot.
- Red moved Red's 2 cards to their hand.
   • Tree, Bloom
""")
    red = game.board().side("Red")
    assert (red.active.name, list(red.active.under), names(red.hand.known).count("Bloom")) == ("Bud", [], 1)


@pytest.mark.parametrize(
    "lines",
    [
        "- Blue drew Pup and played it to the Active Spot.\n- Blue discarded Cub.",
        "- Blue's Pup was switched with Blue's Cub.",
        "- Blue's Cub was switched with Blue's Pup.",
        "- Blue's Pup was switched with Blue's Cub to become the Active Pokémon.",
    ],
)
def test_a_pokemon_from_a_pile_can_take_the_place_of_the_active_one(play, lines):
    game = play(f"{BLUE}Blue's Cub used Mimic.\n{lines}\nBlue's Pup is now in the Active Spot.\n{RED}")
    assert [pokemon.name for pokemon in game.board().side("Blue").in_play] == ["Pup"]


def test_an_unknown_attack_hit_the_bench_if_nothing_is_promoted_after_its_knock_out(play):
    game = play(f"""Red played Bud to the Bench.
{BLUE}Blue's Cub used Lob on Red's Bud for 60 damage.
Red's Bud was Knocked Out!
Blue took a Prize card.
Red's Turn
Red drew Tree.
""")
    red = game.board().side("Red")
    assert (red.active.damage, list(red.bench)) == (0, [])


def test_an_unknown_attack_most_likely_hit_the_active_pokemon_but_may_have_hit_its_namesake(play):
    game = play(f"Red played Bud to the Bench.\n{BLUE}Blue's Cub used Lob on Red's Bud for 20 damage.\n")
    active = game.board().side("Red").active
    assert (active.damage, active.doubt.damage) == (20, 0)


def test_a_knock_out_shows_a_frailer_printing_than_the_likely_ones(play, catalogue, monkeypatch):
    monkeypatch.setattr(Lineup, "likely", lambda self, name: tuple(p for p in self.printings(name) if p.hp != 50))
    game = play("Red's Bud used Tap on Blue's Cub for 50 damage.\nBlue's Cub was Knocked Out!\n", cards=catalogue)
    assert [event.hp for event in game.of(e.PokemonPlayed)] == [60, 50]


@pytest.mark.parametrize(
    ("text", "verb", "origin"),
    [
        ("Discard some Energy from your Benched Pokémon.", "discarded", ("own", "attached")),
        ("Discard one Tool from any of your opponent's Pokémon.", "discarded", ("opponent", "attached")),
        ("Discard your opponent's smallest Pokémon.", "discarded", ("opponent", "play")),
        ("Your opponent reveals a card. Set it onto your opponent's Bench.", "benched", ("opponent", "hand")),
        ("Bury Energy from this one in the deck, and hit your opponent's.", "to_deck", ("own", "attached")),
    ],
)
def test_a_text_says_where_cards_come_from(text, verb, origin):
    assert effect_of(Move({}, "Trick", text=text)).origins_of(verb, 0)[0][:2] == origin


@pytest.mark.parametrize(
    ("name", "verb", "lines"),
    [
        ("Ultra Ball", "discarded", ["hand"]),
        ("Professor's Research", "discarded", ["whole hand"]),
        ("Iono", "to_deck", ["each whole hand"]),
        ("Special Red Card", "drew", ["opponent deck"]),
        ("Crispin", "attached", ["deck"]),
        ("PokéStop", "to_hand", ["discard"]),
        ("Hand Trimmer", "discarded", ["opponent hand or hand", "hand or opponent hand"]),
        ("Scoop Up Cyclone", "to_hand", ["play"]),
        ("Volt Cyclone", "attached", ["active attached"]),
        ("Phantom Dive", "counters", ["opponent bench play"]),
        ("Freezing Shroud", "counters", ["each play"]),
        ("Gnawing Curse", "counters", ["opponent play"]),
    ],
)
def test_a_script_says_where_cards_come_from(name, verb, lines):
    effect = effect_by_name(name, "en", is_move=not Catalogue.shipped().printings(name))
    assert effect.origins[verb] == tuple(map(parse_origins, lines))


@pytest.mark.parametrize(
    ("printed", "english", "is_move"),
    [("Hyperball", "Ultra Ball", False), ("Adrena-Hirn", "Adrena-Brain", True), ("Mary", "Iono", False)],
)
def test_a_card_that_the_catalogue_lacks_is_known_by_its_name_in_any_language(printed, english, is_move):
    effect = effect_by_name(printed, "de", is_move=is_move)
    assert effect.known and effect == effect_by_name(english, "en", is_move=is_move)
