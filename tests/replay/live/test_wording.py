import json
import re
from typing import get_args

import pytest

from eventstore.values import Face
from replay.live.parse import parse_logs
from replay.live.statements import Detail, Kind, Statement
from replay.live.wording import LANGUAGES, wording

ASH, DAD = "Ash", "Ash's Dad de 2"
# Each name holds words that some language's templates put between two names.
MIME = Face("Mr. Mime de Galar to del di von a N's", printing="me2-5_154_ph2")
ROCKET = Face("Murkrow del Team Rocket en para in zu")
CARD = Face("Exp. Share to à a al an del de on 3.0")
MOVE = "Coup sur coup on su em gegen contra"


def printed(face):
    return f"({face.printing}) {face.name}" if face.printing else face.name


def fill(template, **slots):
    return re.sub(r"\[(\w+)\]", lambda slot: str(slots[slot[1]]), template)


def cases(client):
    """For each of the client's keys, the slots that differ from the usual and the statement that is meant."""
    one = {"count": 1, "cards": (CARD,)}
    hit = {"owner": 1, "pokemon": MIME, "amount": 120}
    attack = {"seat": 0, "from_pokemon": ROCKET, "name": MOVE, **hit}
    weak, resistant = {"weakness": 60, "energy_type": "Fire"}, {"resistance": 30, "energy_type": "Fire"}
    own, theirs = {"owner": 0, "pokemon": MIME}, {"owner": 1, "pokemon": MIME}
    by_player, of_mime = {"cardName": ASH}, {"cardName": printed(MIME)}
    moved = {"seat": 0, "from_owner": 0, "from_pokemon": ROCKET, **theirs}
    grown = {"seat": 0, "pokemon": ROCKET, "count": 1, "cards": (MIME,)}
    switch = {"from_owner": 0, "from_pokemon": ROCKET, **theirs}
    rows = [
        ("selected_coinface", "toss_called", {"seat": 0, "coin": "tails"}),
        ("won_coin_toss rps_won", "toss_won", {"seat": 0}),
        ("going_first", "goes_first", {"seat": 0}),
        ("going_second", "goes_second", {"seat": 0}),
        ("draw_opening_hand", "opening_hand", {"seat": 0, "count": 3}),
        ("took_mulligan_single", "mulligans", {"seat": 0, "count": 1}),
        ("took_mulligan_multi took_mulligans", "mulligans", {"seat": 0, "count": 2}),
        ("mulligan_revealed", "mulligan_shown", {"amount": 2, "count": 7}),
        ("mulligan_draw_single", "mulligan_bonus", {"seat": 0, "count": 1}),
        ("mulligan_draw_multi", "mulligan_bonus", {"seat": 0, "count": 3}),
        ("phase_turn", "turn", {"seat": 0}),
        ("manual_end", "turn_ended", {"seat": 0}),
        ("timeout", "timed_out", {"seat": 0}),
        ("phase_checkup", "checkup", {}),
        ("drew_card", "drew", {"seat": 0, **one}),
        ("drew_card", "drew", {"seat": 0, "count": 1}, {"cardName": client["a_card"].capitalize()}),
        ("drew_card", "drew", {"seat": 0, "count": 4}, {"cardName": fill(client["number_of_cards"], numCards=4)}),
        ("drew_then_play_bench_multi", "drew_and_played", {"seat": 0, "count": 3, "place": "bench"}),
        ("played_card", "played", {"seat": 0, **one}),
        ("discarded_from_hand discarded_from_board", "discarded", {"seat": 0, **one}),
        ("discarded_attachment", "detached", own | one),
        ("discarded_attachment_multi", "detached", own | {"count": 3}),
        ("move_on_top_deck", "moved", {"seat": 0, "place": "deck_top", **one}),
        ("move_to_bottom_deck", "moved", {"seat": 0, "place": "deck_bottom", **one}),
        ("shuffled_fallback", "shuffled", {"seat": 0}),
        ("generic_reveal", "revealed", {"seat": 0, **one}),
        ("reveal_multi", "revealed", {"seat": 0, "count": 3}),
        ("retreated", "retreated", {"seat": 0, "pokemon": MIME}, of_mime),
        ("promote_to_active", "promoted", {"seat": 0, "pokemon": MIME}, of_mime),
        ("switched_active", "switched", switch | {"place": "active"}, {"sourceCardName": ROCKET.name}),
        ("switched_fallback", "switched", switch, {"sourceCardName": ROCKET.name}),
        ("used_attack", "used", {"seat": 0, "from_pokemon": ROCKET, "name": MOVE}),
        ("applied_damage", "attacked", attack),
        ("weak_attack", "attacked", attack | weak),
        ("resistant_attack", "attacked", attack | resistant),
        ("weak_and_resistant_attack", "attacked", attack | weak | resistant),
        ("secondary_damage", "damaged", hit),
        ("secondary_weak_attack", "damaged", hit | weak),
        ("secondary_resistance_attack", "damaged", hit | resistant),
        ("secondary_weak_and_resistant", "damaged", hit | weak | resistant),
        ("export_damage_breakdown_label", "breakdown", {}),
        ("player_placed_dc", "counters_placed", {"seat": 0, "amount": 40, **theirs}, by_player),
        ("player_placed_single_dc", "counters_placed", {"seat": 0, "amount": 10, **theirs}, by_player),
        ("player_moved_dc", "counters_moved", moved | {"amount": 40}, by_player),
        ("player_moved_single_dc", "counters_moved", moved | {"amount": 10}, by_player),
        ("condition_damage_many", "condition_damage", theirs | {"amount": 40, "condition": "burned"}),
        ("condition_damage_single", "condition_damage", theirs | {"amount": 10, "condition": "burned"}),
        ("healed", "healed", own | {"amount": 120}),
        ("healed_dc", "healed", {"owner": 0, "pokemon": ROCKET, "amount": 40}),
        ("remove_condition", "condition_ended", own | {"condition": "burned"}),
        ("remove_all_effects", "condition_ended", own),
        ("card_activated", "activated", {"name": CARD.name}),
        ("selected_option", "chose", {"seat": 0, "name": "Discard a card. Then, draw 2 cards."}),
        ("coin_flip_single", "flipped", {"seat": 0, "count": 1, "amount": 0}),
        ("coin_flip_single", "flipped", {"seat": 0, "count": 1, "amount": 1}, {"coinFace": client["heads"]}),
        ("coin_flip_multi", "flipped", {"seat": 0, "count": 5, "amount": 4}),
        ("damage_blocked effect_prevention_damage", "damage_prevented", {"pokemon": MIME}),
        ("effect_prevention_damagecounters", "damage_prevented", {"pokemon": MIME}),
        ("effect_prevention_allactioneffects", "effect_prevented", {"pokemon": MIME, "name": MOVE}),
        ("effect_prevention_allcardeffects", "effect_prevented", {"pokemon": MIME, "name": CARD.name}),
        ("effect_prevention_blockplayerselections", "effect_prevented", {"seat": 1}),
        ("effect_prevention_fallback move_blocked", "effect_prevented", {}),
        ("oncepergame_used", "power_spent", {"seat": 0, "name": "VSTAR"}),
        ("knockout", "knocked_out", own, of_mime),
        ("took_single_prize_card", "prizes_taken", {"seat": 0, "count": 1}),
        ("took_prize_cards", "prizes_taken", {"seat": 0, "count": 3}),
        ("added_prize", "prize_added", {"seat": 0, **one}),
        ("sudden_death", "sudden_death", {}),
        ("end_game", "ended", {"seat": 0}),
        ("battle_draw", "ended", {}),
        ("performed_action reconnect", "remark", {"seat": 0}),
        ("rps_choice", "remark", {"seat": 0, "name": client["rock"]}),
        ("tera_effect", "remark", {"seat": 0, "pokemon": MIME}, of_mime),
    ]
    for effect in ("allsubactions", "blockmovement", "blockstatuseffects", "burnrecovery", "heal", "onlyeffects"):
        rows.append((f"effect_prevention_{effect}", "effect_prevented", {"pokemon": MIME}))
    for condition in ("asleep", "burned", "confused", "paralyzed", "poisoned"):
        slots = {"specialConditionName": client[f"condition_{condition}"]}
        rows.append(("special_condition", "condition_applied", own | {"condition": condition}, slots))
    for suffix in ("active", "bench", "stadium", "fallback", "deck", "hand", "prizes", "discard", "lostzone"):
        at = {"seat": 0, "place": {"fallback": None, "lostzone": "lost_zone"}.get(suffix, suffix)}
        rows += [
            (f"play_to_{suffix} played_to_{suffix}", "played", at | one),
            (f"drew_then_play_{suffix}", "drew_and_played", at | one),
            (f"attach_card_{suffix}", "attached", at | one | {"pokemon": MIME}),
            (f"evolved_{suffix}", "evolved", grown | at),
            (f"devolved_{suffix}", "devolved", grown | at | {"owner": 0}),
            (f"move_to_{suffix}", "moved", at | one | {"owner": 1}),
        ]
        if suffix != "fallback":
            rows.append((f"shuffled_{suffix}", "shuffled", at))
        if client.get(f"shuffled_card_into_{suffix}") != client["shuffled_card_into_deck"] or suffix == "deck":
            rows.append((f"shuffled_card_into_{suffix}", "shuffled_in", at | one))
    for keys, kind, fields, *slots in rows:
        for key in filter(client.__contains__, keys.split()):
            yield key, slots[0] if slots else {}, Statement(kind, 0, "", **fields)


def usual_slots(client):
    return {
        **dict.fromkeys(["playerName", "attackingPlayerName", "sourcePlayerName"], ASH),
        **dict.fromkeys(["opponentName", "defendingPlayerName", "targetPlayerName"], DAD),
        **dict.fromkeys(["targetCardName", "targetPokemonCardName", "pokemonCardName"], printed(MIME)),
        **dict.fromkeys(["attackingPokemonCardName", "sourcePokemonCardName"], ROCKET.name),
        **dict.fromkeys(["cardName", "sourceCardName"], CARD.name),
        **{"numCards": 3, "numMulligans": 2, "numDamage": 120, "numDamageCounters": 4, "numCounted": 2},
        **{"numAdditionalDamage": 60, "numReducedDamage": -30, "numCoinFlips": 5, "numCoinMeasured": 1},
        **dict.fromkeys(["energyType", "pokemonType", "pokemonProperty"], "Fire"),
        "attackName": MOVE,
        "coinFace": client["tails"],
        "specialConditionName": client["condition_burned"],
        "selectedOption": "Discard a card. Then, draw 2 cards.",
        "specialMove": "VSTAR",
        "rpsChoice": client["rock"],
        "gameEndReason": "Something new",
    }


def read_in_a_match(client, *lines):
    """The statements of these lines, once two awkward Pokémon are in play."""
    opening = [
        client["phase_setup"],
        *(fill(client["draw_opening_hand"], playerName=handle, numCards=7) for handle in (ASH, DAD)),
        fill(client["play_to_active"], playerName=ASH, cardName=ROCKET.name),
        fill(client["play_to_active"], playerName=DAD, cardName=printed(MIME)),
    ]
    (log,) = parse_logs("\n".join([*opening, *lines, fill(client["manual_end"], playerName=DAD)]))
    for said in log.statements:
        said.line, said.text = 0, ""
    return log, log.statements[len(opening) : -1]


@pytest.fixture(params=LANGUAGES)
def language(request):
    return request.param


@pytest.fixture
def client(shared, language):
    return json.loads((shared / "live" / "wording" / f"{language}.json").read_text(encoding="utf-8"))


def test_every_line_that_the_client_prints_is_read_with_awkward_names(client, language):
    for key, slots, meant in cases(client):
        log, statements = read_in_a_match(client, fill(client[key], **usual_slots(client) | slots))
        assert (log.language, log.players, statements) == (language, (ASH, DAD), [meant]), key


def test_the_cases_leave_out_no_sentence_of_the_client(client):
    tried = {client[key] for key, _, _ in cases(client)}
    untried = {key for key, text in client.items() if text not in tried and ("[" in text or text.endswith("."))}
    assert {key for key in untried if not key.startswith("damage_detail")} == {
        "drawn_cards_grid_header",
        "number_of_cards",
    }


def test_every_bullet_of_a_breakdown_gets_its_stage(client):
    named = {key: Detail("effect", CARD.name, 120) for key in ("energy", "item", "stadium", "supporter", "tool")}
    named |= {key: Detail("effect", MOVE, 120) for key in ("ability", "attack")}
    named |= {key: Detail(key, "Fire", 120) for key in ("weakness", "resistance")}
    for key in (key.removeprefix("damage_detail_") for key in client if key.startswith("damage_detail_")):
        bullet = fill(client[f"damage_detail_{key}"], **usual_slots(client))
        _, (said,) = read_in_a_match(client, f"- {client['export_damage_breakdown_label']}", f"   • {bullet}")
        (detail,) = said.details
        if key in named:
            assert detail == named[key]
        else:
            assert (detail.stage, detail.amount) == ("total" if key == "total" else "base", 120 * ("120" in bullet))


def test_every_language_words_every_kind(language):
    kinds = {key.partition("-")[0] for key in wording(language).lines}
    assert kinds == set(get_args(Kind)) - {"unread"} | {"drawn", "weakness", "resistance"}


def test_a_template_is_a_format_string():
    template = wording("en").lines["attached-bench"][0]
    assert template.format(seat="Ash", cards="Cape", pokemon="Eevee") == "Ash attached Cape to Eevee on the Bench."


@pytest.mark.parametrize(
    ("code", "reason", "endings"),
    [
        ("en", "You conceded", ("concession",)),
        ("en", "Opponent was inactive for too long", ("timeout",)),
        ("en", "Your deck ran out of cards", ("deck_out",)),
        ("en", "No Benched Pokémon for backup", ("no_pokemon",)),
        (
            "en",
            "Knocked Out all your opponent's Pokémon in play and took all your Prize cards",
            ("prizes", "no_pokemon"),
        ),
        ("en", "The stars aligned", ()),
        ("de", "Gegner hat aufgegeben.", ("concession",)),
        ("fr", "Votre deck est vide", ("deck_out",)),
        ("it", "Hai preso tutte le carte Premio", ("prizes",)),
        ("es", "Tu rival se ha rendido", ("concession",)),
        ("es_la", "Tu mazo se quedó sin cartas", ("deck_out",)),
        ("ptbr", "Sem Pokémon no Banco", ("no_pokemon",)),
    ],
)
def test_a_reason_for_ending_is_known_by_its_keywords(code, reason, endings):
    assert wording(code).endings(reason) == endings
