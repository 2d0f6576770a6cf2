from eventstore.values import CardFacts, Face, MoveFacts
from replay.cards import Catalogue, Lineup


def lineup(catalogue, *cards, moves=(), language="en"):
    faces = [card if isinstance(card, Face) else Face(card) for card in cards]
    return Lineup(catalogue, language, faces, moves)


def facts(match, name, **options):
    return next(card for card in match.facts(**options) if card.name == name)


def hp(match, name="Mossling"):
    return [printing.hp for printing in match.likely(name)]


def test_without_a_catalogue_only_basic_energy_is_known():
    match = lineup(Catalogue.empty(), "Farnox-ex", "Basis-Feuer-Energie", moves=[("Farnox-ex", "Hieb")], language="de")
    assert match.facts() == (
        CardFacts("Basis-Feuer-Energie", "Basic Fire Energy", "energy", "basic_energy", ("fire",)),
        CardFacts("Farnox-ex"),
    )
    assert [match.identity("Basis-Feuer-Energie"), match.identity("Farnox-ex")] == ["Basic Fire Energy", "Farnox-ex"]
    assert (match.likely("Farnox-ex"), match.move("Farnox-ex", "Hieb")) == ((), None)


def test_a_standard_match_leaves_out_old_printings_and_prefers_its_own_marks(catalogue):
    assert hp(lineup(catalogue, "Mossling", "Fernox ex")) == [60, 60, 70]


def test_a_card_from_before_regulation_marks_allows_every_printing(catalogue):
    assert 40 in hp(lineup(catalogue, "Mossling", "Fernox ex", "Fernox-EX"))


def test_a_trainer_recorded_without_its_mark_does_not_make_a_match_expanded(catalogue):
    assert 40 not in hp(lineup(catalogue, "Mossling", "Fernox ex", "Patchwork"))


def test_a_fact_is_null_unless_the_likely_printings_agree(catalogue):
    mossling = facts(lineup(catalogue, "Mossling", "Fernox ex"), "Mossling")
    assert (mossling.hp, mossling.retreat, mossling.kind, mossling.prizes) == (None, 1, "basic", 1)


def test_a_move_puts_its_printings_first_and_settles_facts(catalogue):
    match = lineup(catalogue, "Fernox ex", moves=[("Mossling", "Hop")])
    assert (hp(match), facts(match, "Mossling").hp) == ([70, 60, 60], 70)


def test_a_move_says_nothing_of_other_copies(catalogue):
    match = lineup(catalogue, "Fernox ex", moves=[("Mossling", "Hop")])
    assert facts(match, "Mossling", several={"Mossling"}).hp is None


def test_moves_of_two_printings_settle_nothing(catalogue):
    mossling = facts(lineup(catalogue, "Fernox ex", moves=[("Mossling", "Hop"), ("Mossling", "Roll")]), "Mossling")
    assert (mossling.hp, [(move.name, move.damage) for move in mossling.attacks]) == (
        None,
        [("Hop", 10), ("Roll", None)],
    )


def test_a_translated_move_also_finds_printings_without_the_translation(catalogue):
    match = lineup(catalogue, "Farnox-ex", moves=[("Moosling", "Knabbern")], language="de")
    assert [printing.id for printing in match.likely("Moosling")[:2]] == ["sv08.5-011", "sv05-010"]
    assert facts(match, "Moosling").attacks == (MoveFacts("Knabbern", "Nibble", ("colorless",), 10),)


def test_a_move_from_outside_the_era_brings_its_printing_in(catalogue):
    assert hp(lineup(catalogue, "Fernox ex", moves=[("Mossling", "Old Trick")]))[0] == 40


def test_a_tools_attack_rules_nothing_out_and_keeps_its_cost(catalogue):
    match = lineup(catalogue, "Lesson Disc", "Fernox ex", moves=[("Mossling", "Cram")])
    assert (sorted(hp(match)), match.move("Mossling", "Cram")[0]) == ([60, 60, 70], "attack")
    assert facts(match, "Mossling").attacks == (MoveFacts("Cram", cost=("water",), damage=30),)


def test_an_attack_borrowed_from_a_pokemon_has_no_known_cost(catalogue):
    match = lineup(catalogue, "Fernox ex", moves=[("Mossling", "Frond Lash")])
    assert facts(match, "Mossling").attacks == (MoveFacts("Frond Lash"),)


def test_a_move_of_no_card_in_the_match_is_looked_up_anywhere(catalogue):
    kind, move = lineup(catalogue, "Mossling").move("Mossling", "Slick Roots")
    assert (kind, move.identity) == ("ability", "Slick Roots")


def test_abilities_give_topics_and_an_attack_that_may_fail_has_no_fixed_damage(catalogue):
    match = lineup(catalogue, moves=[("Fernox ex", "Wild Swing"), ("Fernox ex", "Slick Roots")])
    fernox = facts(match, "Fernox ex")
    assert (fernox.topics, fernox.evolves_from, fernox.attacks[0].damage) == (("retreat",), "Mossling", None)
    assert fernox.abilities == (MoveFacts("Slick Roots", topics=("retreat",)),)


def test_card_ids_settle_the_printing(catalogue):
    assert hp(lineup(catalogue, Face("Mossling", printing="sv9_12_ph"), "Mossling")) == [70]


def test_an_id_gives_the_identity_of_an_untranslated_name(catalogue):
    match = lineup(catalogue, Face("Moussette", printing="sv9_12"), language="fr")
    assert (match.identity("Moussette"), hp(match, "Moussette")) == ("Mossling", [70])


def test_a_reprints_id_falls_back_to_the_name(catalogue):
    assert facts(lineup(catalogue, Face("Fernox ex", printing="svalt_9")), "Fernox ex").hp == 280


def test_numbers_are_withheld_where_the_printing_may_be_newer_than_the_catalogue(catalogue):
    for match in (
        lineup(catalogue, Face("Fernox ex", printing="me20_1")),
        lineup(catalogue, Face("Fernox ex", printing="sv9_12")),
        lineup(catalogue, "Fernox ex", "Card of Tomorrow"),
        lineup(catalogue, moves=[("Fernox ex", "Move of Tomorrow")]),
    ):
        fernox = facts(match, "Fernox ex")
        assert (fernox.hp, fernox.retreat, fernox.prizes, hp(match, "Fernox ex")) == (None, None, 2, [280])
