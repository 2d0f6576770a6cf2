import csv
import io
import re
import textwrap
import unicodedata
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.values import Face
from replay.files.text import decode
from replay.live import parse
from replay.live.parse import matcher, parse_logs, parse_text
from replay.live.statements import Detail

SETUP = """\
Setup
Misty chose heads for the opening coin flip.
Zoë_7 won the coin toss.
Zoë_7 decided to go second.
Misty drew 7 cards for the opening hand.
- 7 drawn cards.
   • Mr. Mime, Pokégear 3.0, Exp. Share, Psyduck, Basic Water Energy, Rare Candy, Boss's Orders
Zoë_7 drew 7 cards for the opening hand.
- 7 drawn cards.
Misty played Psyduck to the Active Spot.
Zoë_7 played (sv9_97) N's Zorua to the Active Spot.
"""
TURNS = """
Turn # 1 - Misty's Turn
Misty drew Mime Jr..
Misty played Mr. Mime to the Bench.
Misty attached Exp. Share to Mr. Mime on the Bench.
Misty played Pokégear 3.0.
- Misty drew 2 cards.
   • Iono, Lt. Surge's Bargain
- Misty shuffled their deck.
Misty attached Basic Water Energy to Psyduck in the Active Spot.
Misty ended their turn.

Turn # 1 - Zoë_7's Turn
Zoë_7 drew a card.
Zoë_7's N's Zorua used Scratch on Misty’s Psyduck for 80 damage. Misty's Psyduck took 40 more damage because of \
Darkness Weakness.
- Damage breakdown:
   • Base damage: 20 damage
   • (Pokémon Tool) Brave Bangle: 20 damage
   • Weakness to Darkness: 40 damage
   • Total damage: 80 damage

- Zoë_7 chose Night Joker
Misty's Psyduck was Knocked Out!
Basic Water Energy was discarded from Misty's Psyduck.
Zoë_7 took a Prize card.
A card was added to Zoë_7's hand.
Misty's Mr. Mime is now in the Active Spot.
"""
ENDING = "You conceded. Zoë_7 wins.\n"
LOG = SETUP + TURNS + ENDING
FOOTER = (
    '\n-----BEGIN PTCGL-ABL SEAL v2-----\n{"deck":"Mine. Misty drew Iono."}\nc2ln\n-----END PTCGL-ABL SEAL v2-----\n'
)


def only(text):
    (log,) = parse_logs(text)
    assert parse_logs(log.text, log.first_line) == [log]
    return log


def meaning(log):
    return [replace(said, line=0, text="") for said in log.statements]


def first(log, kind):
    return next(said for said in log.statements if said.kind == kind)


def unread(log):
    return [(said.line, said.text) for said in log.statements if said.kind == "unread"]


def each_line(change):
    return lambda text: "\n".join(map(change, text.split("\n")))


def marks(sub, item):
    return each_line(lambda line: re.sub(r"^ *• ", item, re.sub("^- ", sub, line)))


def numbered(form):
    return lambda text: "\n".join(form.format(number) + line for number, line in enumerate(text.split("\n"), 1))


def as_sheet(cells, **dialect):
    def save(text):
        sheet = io.StringIO()
        csv.writer(sheet, **dialect).writerows(cells(number, line) for number, line in enumerate(text.split("\n")))
        return sheet.getvalue()

    return save


def in_messages(header):
    """A chat cuts a long paste anywhere, even between a count and its list."""
    return lambda text: "\n".join(header * (row % 6 == 0) + line for row, line in enumerate(text.split("\n")))


WAYS_OF_SAVING = {
    "byte order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "zero-width spaces": lambda text: text.replace(" ", " \u200b"),
    "no indent": each_line(str.strip),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "trailing spaces": each_line(lambda line: line + "  "),
    "curly apostrophes": lambda text: text.replace("'", "’"),
    "long dashes": lambda text: text.replace("- ", "– "),
    "stars for both marks": marks("* ", "* "),
    "dashes for both marks": marks("- ", "- "),
    "other bullets": marks("+ ", "◦ "),
    "dots": marks("· ", "·"),
    "lists unmarked": marks("- ", ""),
    "quoted": each_line(lambda line: "> " + line),
    "every line a list item": each_line(lambda line: "* " + line.strip()),
    "fenced": lambda text: f"```text\n{text}```\n",
    "escaped": lambda text: re.sub(r"([-_.#!()])", r"\\\1", text),
    "bold headers": each_line(lambda line: f"**{line}**" if line.endswith(("Turn", "Setup")) else line),
    "headings": each_line(lambda line: f"## {line}" if line.endswith(("Turn", "Setup")) else line),
    "terminal colours": each_line(lambda line: f"\x1b[1;32m{line}\x1b[0m"),
    "HTML entities": lambda text: text.replace("'", "&#39;"),
    "lines joined in pairs": lambda text: re.sub(r"(.*)\n(.*\n)", r"\1 \2", text),
    "one line": lambda text: text.replace("\n", " "),
    "one line with no spaces added": lambda text: text.replace("\n", ""),
    **{f"wrapped at {width}": each_line(partial(textwrap.fill, width=width)) for width in (48, 60, 72)},
    "title and notes": lambda text: f"Setup notes\nRound 3, table 2\n\n{text}\nGood game, I think.",
    "auto-saver's footer": lambda text: text + FOOTER,
    "Word's bullets": marks("\uf0b7\t", "o\t"),
    "Word's bullets, with no tabs": marks("· ", "o "),
    "Word's deeper bullets": marks("o\t", "§\t"),
    **{f"numbered as {form!r}": numbered(form) for form in ("{}. ", "{}) ", "{:6}\t", "{}:", "log.txt:{}:", "{} | ")},
    "a numbered list under a heading": lambda text: "Setup\n" + numbered("{}. ")(text.partition("\n")[2]),
    "a numbered list with lettered items": each_line(
        lambda line: re.sub("^ *• ", "i. ", re.sub("^- ", "a. ", line)) if line[:1] in "- " else f"1. {line}"
    ),
    "a sheet's column": as_sheet(lambda number, line: [line]),
    "a column with every cell quoted": as_sheet(lambda number, line: [line], quoting=csv.QUOTE_ALL),
    "a column among others": as_sheet(lambda number, line: [number, line, "", ""], delimiter=";"),
    "a column beside notes": as_sheet(lambda number, line: [f"day {number}", line, "seen, twice"]),
    "a sheet that split the lists": as_sheet(lambda number, line: (line.split(",") + [""] * 6)[:7]),
    "dashes marked as text": each_line(lambda line: f"'{line}" if line.startswith("-") else line),
    "the whole log in one cell": lambda text: f'"{text.rstrip()}"\n',
    "a table's rows": each_line(lambda line: f"| {line} |"),
    "a sender on every line": each_line(lambda line: f"Brock: {line}"),
    "a time on every line": each_line(lambda line: f"[21:{len(line) % 50 + 10}] {line}"),
    **{
        f"messages under {header!r}": in_messages(header)
        for header in (
            "Brock — Today at 9:10 PM\n",
            "Brock — 24.12.2026 21:10\n",
            "Brock — heute um 21:10 Uhr\n",
            "Brock, [24.12.2026 21:10]\n",
            "Brock [9:10 PM]\n",
            "[24/12/2026, 21:10:11] Brock: ",
            "12/24/26, 9:10 PM - Brock: ",
        )
    },
    "edited messages": lambda text: text.replace("ended their turn.", "ended their turn. (edited)"),
    "no Setup line": lambda text: text.partition("\n")[2],
}


def test_a_log_gives_its_players_lists_and_numbers():
    log = only(LOG)
    assert (log.language, log.players, log.first_line, log.text) == ("en", ("Misty", "Zoë_7"), 1, LOG.rstrip())
    assert log.letters == "".join(filter(str.isalnum, LOG))
    assert unread(log) == []
    hand, attack = first(log, "opening_hand"), first(log, "attacked")
    assert (hand.line, hand.count, hand.cards[:2]) == (5, 7, (Face("Mr. Mime"), Face("Pokégear 3.0")))
    assert log.statements[7].cards == (Face("N's Zorua", printing="sv9_97"),)
    assert first(log, "drew").cards == (Face("Mime Jr."),)
    assert (attack.seat, attack.owner, attack.amount, attack.weakness, attack.energy_type) == (1, 0, 80, 40, "Darkness")
    assert first(log, "breakdown").details == (
        Detail("base", "Base damage", 20),
        Detail("effect", "Brave Bangle", 20),
        Detail("weakness", "Darkness", 40),
        Detail("total", "Total damage", 80),
    )
    assert [said.kind for said in log.statements if said.sub] == ["drew", "shuffled", "breakdown", "chose"]
    assert (log.statements[-1].seat, log.statements[-1].reasons) == (1, ("concession",))


@pytest.mark.parametrize("way", [*WAYS_OF_SAVING, "no marks"])
def test_how_a_file_was_saved_changes_nothing(way):
    clean, saved = only(LOG), only(WAYS_OF_SAVING.get(way, marks("", ""))(LOG))
    assert (saved.players, saved.letters, meaning(saved)) == (clean.players, clean.letters, meaning(clean))


def test_only_lf_crlf_and_cr_end_a_line():
    (log,) = parse_logs("A\u2028title\x0c\x85here\r\n\rmore\n" + LOG, first_line=10)
    assert (log.first_line, log.statements[1].line) == (13, 14)


@pytest.mark.parametrize("joint", ["\n", " "])
@pytest.mark.parametrize(
    "handles",
    [
        ("Ash", "Ash Ketchum"),
        ("Big Ash", "Ash"),
        ("N", "Ash's Dad"),
        ("サトシ", "Иван Петров"),
        ("7", "77"),
        ("Mr. T", "j.doe"),
        ("SetupKing", "Psyduck"),
        ("_Ash_", "-Gary-"),
    ],
)
def test_a_handle_can_be_anything(handles, joint):
    log = only(LOG.replace("Misty", handles[0]).replace("Zoë_7", handles[1]).replace("\n", joint))
    assert (log.players, meaning(log)) == (handles, meaning(only(LOG)))


@pytest.mark.parametrize(
    ("header", "seat"),
    [("Misty's Turn", 0), ("Turn # 12 - Zoë_7's Turn", 1), ("[playerName]'s Turn", None)],
)
def test_every_style_of_turn_header_is_read(header, seat):
    assert first(only(f"{SETUP}{header}\n{ENDING}"), "turn").seat == seat


@pytest.mark.parametrize(
    "name", ["Capt. Stern", "Here Comes Team Rocket!", "Pow! Hand Extension", "A.Z.", "Type: Null"]
)
def test_a_name_can_hold_stops(name):
    log = only(f"{SETUP}Misty drew {name}.\nMisty played {name} to the Bench.\n{name} was activated.\n{ENDING}")
    drew, played, activated = log.statements[-4:-1]
    assert (drew.cards, played.cards, activated.name) == ((Face(name),), (Face(name),), name)


def test_a_line_means_the_same_whatever_logs_were_read_before():
    for handle in ("Pikachu", "Eevee"):
        said = only(f"{SETUP}Misty drew {handle}.\n".replace("Misty", handle) + ENDING).statements[-2]
        assert (said.seat, said.cards) == (0, (Face(handle),))


def test_a_list_is_split_into_as_many_names_as_were_counted():
    log = only(f"{SETUP}- Misty drew 2 cards.\n• Arceus, Dialga et Palkia GX, Iono\n{ENDING}")
    assert first(log, "drew").cards == (Face("Arceus, Dialga et Palkia GX"), Face("Iono"))


def test_a_list_can_start_with_the_word_for_setup():
    log = only(f"{SETUP}- Misty drew 2 cards.\n• Setup Kit, Iono\n{ENDING}")
    assert first(log, "drew").cards == (Face("Setup Kit"), Face("Iono"))


def test_a_breakdown_cannot_grow_without_end():
    log = only(SETUP + "- Damage breakdown:\n" + "• 1 heads: 10 damage\n" * 60 + ENDING)
    assert (len(first(log, "breakdown").details), len(unread(log))) == (50, 10)


def test_a_list_of_the_wrong_length_is_unread():
    log = only(f"{SETUP}- Misty drew 3 cards.\n• Iono, Arven\n{ENDING}")
    assert (first(log, "drew").cards, unread(log)) == ((), [(13, "Iono, Arven")])


@pytest.mark.parametrize(
    ("line", "number"),
    [("The judge sneezed.", 2), ("Setup", 12), ("Brock drew Onix.", 14), ("Misty's Psyduck is now Sad.", 14)],
)
def test_a_line_that_fits_nothing_is_kept_as_unread(line, number):
    lines = LOG.split("\n")
    log = only("\n".join([*lines[: number - 1], line, *lines[number - 1 :]]))
    assert unread(log) == [(number, line)]
    assert [said for said in meaning(log) if said.kind != "unread"] == meaning(only(LOG))


def test_an_unread_sentence_does_not_take_the_lines_joined_to_it():
    log = only(f"{SETUP}Misty drew a card. The judge sneezed loudly. Misty ended their turn.\n{ENDING}")
    assert [said.kind for said in log.statements[-4:]] == ["drew", "unread", "turn_ended", "ended"]


def test_game_lines_after_the_ending_are_kept_but_notes_are_not():
    log = only(LOG + "Boomerang Energy was activated.\nMisty played badly.\nMisty drew Iono.")
    assert (log.statements[-1].kind, log.letters) == ("activated", only(LOG).letters)


@pytest.mark.parametrize("between", ["", " ", "\n", "\n\nGame 2\n\n", FOOTER])
def test_a_file_can_hold_several_logs(between):
    logs = parse_logs(LOG.rstrip() + between + LOG.replace("Misty", "Brock"))
    assert [log.players[0] for log in logs] == ["Misty", "Brock"]
    assert [meaning(log) for log in logs] == [meaning(only(LOG))] * 2
    assert logs[0].letters == only(LOG).letters
    assert [parse_logs(log.text, log.first_line) for log in logs] == [[log] for log in logs]


@pytest.mark.parametrize("save", [str, numbered("{}. ")])
@pytest.mark.parametrize("first", [LOG, SETUP])
def test_a_later_log_needs_no_setup_line(first, save):
    logs = parse_logs(save(first + LOG.partition("\n")[2]))
    assert [log.letters for log in logs] == [only(first).letters, only(LOG).letters]
    assert [parse_logs(log.text, log.first_line) for log in logs] == [[log] for log in logs]


def test_a_game_with_no_start_is_reported_and_lends_the_log_beside_it_no_line():
    headless = TURNS.partition("Turn\n")[2] + ENDING
    for text, line in ((LOG + "\n" + headless, LOG.count("\n") + 2), (headless + LOG, 1)):
        (log,), left_out = parse_text(text)
        assert meaning(log) == meaning(only(LOG))
        assert left_out == {line: "lacks its first lines, from Setup to the opening hands"}


@pytest.mark.parametrize("joint", ["\n", " "])
@pytest.mark.parametrize("lost", [slice(4, 7), slice(7, 9)])
def test_the_players_are_found_where_one_opening_hand_has_no_line(lost, joint):
    lines = LOG.split("\n")
    del lines[lost]
    log = only(joint.join(lines))
    assert (log.players, unread(log)) == (("Misty", "Zoë_7"), [])


def test_the_reason_for_an_ending_can_hold_an_abbreviation():
    ending = only(SETUP + "Opponent has K.O.'d all your Pokémon in play.. Zoë_7 wins.").statements[-1]
    assert (ending.kind, ending.reasons, ending.text[:8]) == ("ended", ("no_pokemon",), "Opponent")


def test_a_log_that_is_cut_short_can_be_followed_by_another():
    cut, whole = parse_logs(SETUP + "It crashed here.\n" + LOG)
    assert (cut.letters, whole.letters) == (only(SETUP).letters, only(LOG).letters)


def test_a_wrapped_ending_keeps_its_reason():
    text = LOG.replace("You conceded.", "Opponent Knocked Out all your Pokémon in play and took all their Prize cards.")
    for width in range(50, 95, 4):
        assert meaning(only(each_line(partial(textwrap.fill, width=width))(text))) == meaning(only(text))


def test_a_note_with_no_full_stop_is_not_taken_for_a_wrapped_line():
    log = only(LOG.replace("A card was added", "That was a poor move\nA card was added"))
    assert [text for _, text in unread(log)] == ["That was a poor move"]


def test_the_footer_is_no_part_of_a_log_that_is_cut_short():
    assert only(SETUP + FOOTER) == only(SETUP)


def test_the_setup_of_sudden_death_is_in_the_same_log():
    log = only(SETUP + TURNS + "Entering Sudden Death.\nMisty took a Prize card.\n" + LOG)
    assert ([said.kind for said in log.statements].count("setup"), unread(log)) == (2, [])


def test_a_log_cut_anywhere_says_nothing_that_the_whole_does_not():
    whole = only(LOG)
    for length in range(LOG.index("Misty played Psyduck"), len(LOG)):
        log = only(LOG[:length])
        *before, last = meaning(log)
        full = meaning(whole)[len(before)]
        assert whole.letters.startswith(log.letters)
        assert before == meaning(whole)[: len(before)]
        parts = {"cards": (), "details": full.details[: len(last.details)], "weakness": 0, "energy_type": ""}
        assert last in (full, replace(full, **parts)), LOG[:length][-40:]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n\n", "no text"),
        ("Dear diary,\nI lost.", 'no "Setup" line'),
        (TURNS + ENDING, "start of the log is missing"),
        (SETUP[: SETUP.index("Zoë_7 drew")], "two opening hands"),
        ("Pokémon: 9\n4 Dreepy TWM 128\n3 Drakloak TWM 129\n2 Budew PRE 4\n", "decklist"),
        ("\n".join(reversed(LOG.split("\n"))), "Reverse Display Order"),
        (LOG.replace("Misty", "Misty" * 14), 'name that starts "MistyMisty.*70 characters'),
        (LOG.replace("Zoë_7", "Z" * 900), "900 characters"),
    ],
)
def test_text_with_no_log_is_refused_with_the_reason(text, reason):
    with pytest.raises(InputError, match=reason):
        parse_logs(text)


@pytest.mark.parametrize(
    ("module", "limit", "reason"),
    [
        (parse, "TEXT_LENGTH_MAX", "split it"),
        (parse, "LINE_LENGTH_MAX", "line 2 "),
        (parse, "LOG_LINES_MAX", "no match does"),
        (matcher, "ATTEMPTS_MAX", "more text"),
    ],
)
def test_text_beyond_a_limit_is_refused(monkeypatch, module, limit, reason):
    monkeypatch.setattr(module, limit, 10)
    with pytest.raises(InputError, match=reason):
        parse_logs(LOG)


SCRAPS = st.sampled_from(["\n", " ", ". ", ", ", "- ", "•", "Setup", "\nSetup\n", "Misty", ENDING, SETUP, "**", "> "])


@given(st.lists(st.tuples(st.integers(0, len(LOG)), st.integers(0, 40), SCRAPS | st.text(max_size=4)), max_size=6))
def test_a_mangled_log_is_refused_or_reads_the_same_from_its_own_text(edits):
    text = LOG
    for place, lost, added in edits:
        text = text[:place] + added + text[place + lost :]
    try:
        logs = parse_logs(text)
    except InputError:
        return
    for log in logs:
        assert parse_logs(log.text, log.first_line) == [log]


@pytest.mark.parametrize("name", ["discord-headers.txt", "excel-column.csv", "numbered-lines.txt", "word-bullets.txt"])
def test_a_real_log_reads_the_same_after_another_program_has_had_it(shared, name):
    clean, pasted = (
        only(decode((shared / "live" / path).read_bytes())) for path in ("logs/en-02.txt", f"pastes/{name}")
    )
    assert (pasted.letters, meaning(pasted)) == (clean.letters, meaning(clean))


def test_real_logs_are_read_whole_in_their_own_language_even_on_one_line(shared):
    paths = sorted((shared / "live" / "logs").glob("*.txt"))
    assert paths
    for path in paths:
        text = decode(path.read_bytes())
        log, joined = only(text), only(" ".join(text.splitlines()))
        assert (log.language, unread(log)) == (path.name.partition("-")[0], []), path.name
        assert (joined.letters, meaning(joined)) == (log.letters, meaning(log)), path.name
