"""Plants players' ids and surnames in every input, and searches the whole published site for them."""

import json
import re
from datetime import UTC, datetime
from xml.sax.saxutils import escape

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from dashboard.stats import merge_decks
from dashboard.tournament import EventReport
from dashboard.tournament.public import PublicReport
from dashboard.tournament.season import SeasonReport
from dashboard.tournament.season_site import PublicSeason, season_files
from dashboard.tournament.site import site_files
from eventstore.records import TagsSet
from eventstore.tournament import PlayerRegistered, TournamentDescribed
from replay import Library
from replay.files import Upload, walk
from replay.files.sheets.reading import simplified
from replay.files.sheets.writing import write_csv
from replay.samples import FOLDER
from replay.season import SeasonTable, join_players
from replay.season.rulings import set_rules
from replay.tournament import (
    Tournament,
    change_settings,
    correct_result,
    decks_of,
    give_penalty,
    hand_in,
    import_tournament,
    load_tiebreakers,
    load_tournament,
    public_names,
)
from replay.tournament.privacy import PublicText

DECKLIST = (FOLDER / "decks" / "Charizard.txt").read_text(encoding="utf-8")
LOG = (FOLDER / "logs" / "3-surge.txt").read_text(encoding="utf-8")  # Red beats Surge
NAMES = ("Misty Cérulean", "Dawn Twinleaf")
SCREEN_NAMES = ("Tomboy_Mermaid", "piplupfan")
REASON = "Marked sleeves"
IDS = {
    "tom": ("9900081", "9900084"),
    "sheet": ("AB-4417", "9900084"),
    "limitless": ("mistyqc", "dawnie77"),
    "pokedata": (),
}


def event_files(file_format, text):
    """Misty and Dawn's three rounds, with the text in every free field of the format."""
    ids, rounds = IDS[file_format], (1, 2, 3)
    cards = {"pokemon": [{"count": 60, "name": text, "set": text, "number": text}]}
    if file_format == "tom":
        roster = "".join(
            '<player userid="{}"><firstname>{}</firstname><lastname>{}</lastname></player>'.format(
                player, *name.split()
            )
            for player, name in zip(ids, NAMES, strict=True)
        )
        match = '<matches><match outcome="1"><player1 userid="{}"/><player2 userid="{}"/></match></matches>'.format(
            *ids
        )
        played = "".join(f'<round number="{number}">{match}</round>' for number in rounds)
        members = f"<subgroups><subgroup><players>{roster}</players></subgroup></subgroups>"
        pod = f"<pod>{members}<rounds>{played}</rounds></pod>"
        about = f"<data><name>{escape(text)}</name></data>"
        return [f"<tournament>{about}<players>{roster}</players><pods>{pod}</pods></tournament>"]
    if file_format == "sheet":
        header = ["Round", "Table", "Player 1", "Player 2", "Winner", "ID 1", "ID 2", "Division", "Deck 1"]
        return [write_csv([header, *([number, text, *NAMES, 1, *ids, text, text] for number in rounds)]).decode()]
    if file_format == "pokedata":
        lines = [
            {
                "name": me,
                "decklist": cards if won else "",
                "rounds": {n: {"name": other, "result": "LW"[won], "table": text} for n in rounds},
            }
            for me, other, won in ((*NAMES, True), (*NAMES[::-1], False))
        ]
        return [json.dumps({"tournament": {"name": text}, "tournament_data": [{"division": text, "data": lines}]})]
    lines = [
        {"player": ids[0], "name": NAMES[0], "deck": {"name": text}, "decklist": cards},
        {"player": ids[1], "name": NAMES[1]},
    ]
    lines.append({"player": "brockp", "name": "TTV_brockp"})
    tables = [
        {"round": number, "table": text, "player1": ids[0], "player2": ids[1], "winner": ids[0]} for number in rounds
    ]
    return list(map(json.dumps, ({"id": "1", "name": text, "date": "2026-03-14"}, lines, tables)))


def planted(library, file_format, text):
    name = re.sub(r"[/\\]", " ", text)
    files = [Upload(f"{name}.dat", data.encode()) for data in event_files(file_format, text)]
    (update,), refused = import_tournament(
        library, walk(files), tiebreakers=replace(load_tiebreakers("tom"), name=text)
    )
    event = update.tournament.id
    log = LOG.replace("Red", SCREEN_NAMES[0]).replace("Surge", SCREEN_NAMES[1])
    scoresheet = [
        ["Event", "Round", "Player 1", "Player 2", "Winner", "Deck 1", "Notes", "Turn", "Knocked Out", "Owner", "By"],
        [text, 2, *NAMES, NAMES[0], text, text, 2, text, NAMES[1], text],
    ]
    pile = {
        "aliases.csv": write_csv([("Player", "Alias"), *zip(NAMES, SCREEN_NAMES, strict=True)]),
        f"round 1/{name}.txt": log.replace("\n\n", f"\n{text} said so.\n\n", 3).encode(),
        f"{name}.csv": write_csv(scoresheet),
        f"{NAMES[1]}/{name} - {NAMES[1]}.txt": f"{DECKLIST}\n1 {text}\n".encode(),
    }
    received = hand_in(library, event, [Upload(*file) for file in pile.items()])
    assert (refused, [file for file in received if file.kind == "refused"]) == ([], [])
    for match in library.ids():
        library.add_note(match, 1, text)
        library.annotate(match, TagsSet((*library.entry(match).tags, text)))
    for deck in decks_of(load_tournament(library, event))[0].values():
        merge_decks(library, [deck.name], f"{text} deck")
    correct_result(library, event, 3, NAMES[0], "tie", text)
    give_penalty(library, event, NAMES[0], "match-loss", f"{REASON} {text}", 3)
    give_penalty(library, event, NAMES[1], "disqualification", f"{REASON} {text}")
    return load_tournament(library, event)


def season_site(library, event, text, full_names):
    """A season with one more event, whose texts name the first one's players, and in which Misty goes by her id."""
    handle = next(iter(IDS[event.about.format]), SCREEN_NAMES[0])
    rows = [["Round", "Player 1", "Player 2", "Winner", "Division", "Deck 1"], [1, "Gary Oak", handle, 1, text, text]]
    (update,), _ = import_tournament(library, walk([Upload("b.csv", write_csv(rows))]), event=f"After {text}", new=True)
    change_settings(library, event.id, date="2026-01-01")
    rules = {"name": text, "events": [event.id, update.tournament.id], "organiser": text, "points": {"win": 1}}
    season = set_rules(library, rules)
    misty, _, _, by_handle = sorted(SeasonTable(library, season).rows, key=_in_order_planted)
    season = join_players(library, season.id, misty.person.key, by_handle.person.key)
    public = PublicSeason(SeasonReport(library, SeasonTable(library, season)), full_names=full_names)
    return {f"season/{name}": data for name, data in season_files(public)}


def _in_order_planted(row):
    return [*NAMES, "Gary Oak", row.name].index(row.name)


SPELLINGS = [str, str.upper, str.lower, simplified, lambda secret: secret.replace(" ", "_")]
SETTINGS = ["{}", "ID {}", "{}'s cup", "TTV_{}", "x{}", "({})", "{}2011", "Fire-{}-v2"]


@pytest.mark.parametrize("file_format", IDS)
@settings(max_examples=2)
@given(
    st.lists(st.tuples(st.sampled_from(SPELLINGS), st.sampled_from(SETTINGS)), min_size=7, max_size=7), st.booleans()
)
@example([(str, "{}")] * 7, False)
def test_no_id_or_surname_reaches_the_site(tmp_path_factory, file_format, forms, full_names):
    private = [*IDS[file_format], "8812345", *SCREEN_NAMES]
    names = [NAMES[0], "Twinleaf"]
    text = " ".join(
        around.format(spell(secret)) for secret, (spell, around) in zip([*names, *private], forms, strict=False)
    )
    with Library(tmp_path_factory.mktemp("home")) as library:
        report = EventReport(library, planted(library, file_format, text))
        files = dict(site_files(report, full_names=full_names))
        files |= season_site(library, report.tournament, text, full_names)
    assert [sum(name.startswith(start) for name in files) for start in ("replay-", "season/player-")] == [2, 3]
    secrets = [
        *private,
        "brockp",
        REASON,
        "disqualif",
        "penalty decided",
        *([] if full_names else ["Cérulean", "Cerulean", "Twinleaf"]),
    ]
    pattern = re.compile(
        "|".join(re.escape(each) for secret in secrets for each in (secret, simplified(secret))), re.IGNORECASE
    )
    assert {name: found[0] for name, data in files.items() if (found := pattern.search(name + data.decode()))} == {}


@pytest.mark.parametrize(
    "file",
    [
        "Misty Cerulean - ID 9900081.txt",
        "Cerulean 9900081 decklist - Misty Cerulean.txt",
        "Misty Cerulean - 14.03.2012.txt",
    ],
)
def test_the_personal_part_of_a_lists_file_name_names_no_deck(library, file):
    import_tournament(library, walk([Upload("cup.tdf", event_files("tom", "Cup")[0].encode())]))
    hand_in(library, "cup", [Upload(file, DECKLIST.encode())])
    assert [deck.name for deck in decks_of(load_tournament(library, "cup"))[0].values()] == ["Mega Charizard X"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("League Challenge", "League Challenge"),
        ("Ann Allen's cup", "Ann A.'s cup"),
        ("MAllen and van der Berg", "MA. and V."),
        ("The van at table 12", "The van at table 12"),
        ("Write to ann@example.org", "Write to …"),
    ],
)
def test_the_filter_leaves_ordinary_words_alone(text, shown):
    players = {"12": PlayerRegistered("12", "Ann Allen"), "13": PlayerRegistered("13", "Bo van der Berg")}
    event = Tournament("cup", TournamentDescribed("tom"), players=players)
    assert PublicText(event, public_names(event))(text) == shown


@pytest.mark.parametrize(
    ("surname", "typed"),
    [
        ("Müller", "Mueller"),
        ("Mueller", "MÜLLER"),
        ("Wałęsa", "walesa"),
        ("Walesa", "Wałęsa"),
        ("Kjærgård", "Kjaergaard"),
        ("Bjørnstad", "Bjoernstad"),
        ("Blackthorn99", "Blackthorn"),
    ],
)
def test_a_surname_is_found_as_another_keyboard_would_type_it(surname, typed):
    event = Tournament("cup", TournamentDescribed("tom"), players={"1": PlayerRegistered("1", f"Jo {surname}")})
    assert PublicText(event, public_names(event))(f"Fire by {typed}") == f"Fire by {surname[0]}."


@pytest.mark.parametrize(
    ("user", "name", "shown"),
    [
        ("someone", "M.Waterflower", "M W."),
        ("someone", "brock-pewter", "brock P."),
        ("someone", "garyOakley", "gary O."),
        ("someone", "ÉrikaCéladon", "Érika C."),
        ("someone", "JSmithson", "J S."),
        ("someone", "McKenzie", "McKenzie"),
        ("brockpewter", "brock-pewter", "brock-…"),
        ("mistyq", "ttv2místy_q", "ttv2mís…"),
        ("misty_q", "ttvmistyq", "ttvmis…"),
        ("ashk", "Ash Ketchum", "Ash K."),
    ],
)
def test_a_name_with_no_space_gives_away_neither_a_surname_nor_a_user_name(user, name, shown):
    event = Tournament("cup", TournamentDescribed("limitless"), players={user: PlayerRegistered(user, name)})
    assert public_names(event) == {user: shown}


def test_a_card_keeps_its_name_when_a_user_shares_it(library):
    cards = {"pokemon": [{"count": 4, "name": "Gardevoir ex", "set": "SVI", "number": "86"}]}
    lines = [{"player": player, "deck": {"name": "Gardevoir"}, "decklist": cards} for player in ("gardevoir", "ralts")]
    (update,), _ = import_tournament(library, walk([Upload("a.json", json.dumps(lines).encode())]))
    page = dict(site_files(EventReport(library, update.tournament)))["player-1.html"].decode()
    assert [text in page for text in ("<h2>gard…</h2>", ">Gardevoir<", "Gardevoir ex")] == [True] * 3


def test_the_organiser_is_told_if_the_filter_changes_the_events_name(library):
    (update,), _ = import_tournament(library, walk([Upload("a.tdf", event_files("tom", "Twinleaf Cup")[0].encode())]))
    report = EventReport(library, update.tournament)
    assert PublicReport(report).remark_on_name.endswith("the site calls it “T. Cup”.")
    assert PublicReport(report, full_names=True).remark_on_name == ""


@pytest.mark.parametrize(("day", "shown"), [("2026-03-14", '"date":"2026-03-14T12:00:00"'), ("", '"date":null')])
def test_a_published_replay_has_the_events_day_and_a_link_back(library, day, shown):
    import_tournament(library, walk([Upload("cup.csv", b"Round,Player 1,Player 2,Winner\n1,Red,Surge,1")]))
    hand_in(library, "cup", [Upload("a.txt", LOG.encode(), datetime(2026, 5, 1, tzinfo=UTC))])
    files = dict(site_files(EventReport(library, change_settings(library, "cup", date=day))))
    page = files[f"replay-{library.ids()[0]}.html"].decode()
    assert (shown in page, "2026-05-01" in page, '<a href="table-1.html">← cup</a>' in page) == (True, False, True)
