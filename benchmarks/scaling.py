"""How each reader's cost grows with its input, and what it does past its limits.

    python benchmarks/scaling.py [WORD…]

Each case runs in a process of its own, capped in memory and CPU time where the system allows it. A growing case is
read at one size and at ten times that, and the ratio of the CPU times should be about 10. An oversized case must be
refused. It exits with 1 if a ratio passes 25, a cap is hit, or a reader crashes. Words choose cases by name.
"""

import argparse
import gc
import gzip
import io
import json
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path

from eventstore.errors import InputError
from eventstore.limits import EVENTS_MAX
from replay import cards, files
from replay.cards.decklist import parse_decklist
from replay.files import InputFile, Upload, walk, zips
from replay.files.sheets.reading import ROWS_MAX
from replay.importing.reading import ImportOptions, read_file
from replay.live import parse
from replay.rules import parse_ruleset
from replay.samples import FOLDER
from replay.tournament.formats import read_event_file

RATIO_MAX = 25
MEMORY_BYTES_MAX = 2**30
CPU_SECONDS_MAX = 60
_TOO_QUICK_SECONDS = 0.05  # Below this, a ratio is noise.

# The readers


def matches(data):
    unread = 0
    for file in walk([Upload("input", data)]):
        unread += sum(len(read.filing.summary.unread_lines) for read in read_file(file, ImportOptions(), None))
    return unread


def whole_logs(data):
    """A case would measure nothing if its lines went unread."""
    if matches(data):
        raise InputError("some lines were not read")


def event_file(data):
    read_event_file(InputFile("input", data))


def decklist(data):
    parse_decklist(data.decode())


def ruleset(data):
    parse_ruleset(data, "input")


def in_a_file(read):
    def reader(data):
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "input")).write_bytes(data)
            read(path)

    return reader


card_file = in_a_file(lambda path: cards.load(path.parent, path))

# The inputs

SAMPLE = (FOLDER / "logs" / "3-surge.txt").read_text(encoding="utf-8")
SETUP = SAMPLE[: SAMPLE.index("Turn # 1")]
FIRST_TURN = f"{SETUP}Turn # 1 - Red's Turn\nRed drew Poké Pad.\n"
HEADER = '{"type":"match_started","players":["Red","Surge"],"source":"simulated"}\n'
BENCH = "Red played Dreepy to the Bench.\n"
ATTACH = "Red attached Basic Fire Energy to Dreepy on the Bench.\n"
COUNTER = "- Red put a damage counter on Red's Dreepy.\n"
HARM = f"Red's Charmander used Flare.\n{COUNTER}"


def each(count, template):
    return "".join(template.replace("@", str(number)) for number in range(1, count + 1))


def long_match(turns):
    turn = """Turn # {0} - {1}'s Turn\n{1} drew a card.\n{1} played Iono.\n- {1} shuffled their hand.
- {1} put 3 cards on the bottom of their deck.\n- {1} drew 3 cards.\n{1} ended their turn.\n\n"""
    return SETUP + "".join(turn.format(number, ("Surge", "Red")[number % 2]) for number in range(1, turns + 1))


def long_play(cards):
    there_and_back = "- Red drew Switch.\n- Red shuffled Switch into their deck.\n"
    return FIRST_TURN + "Red played Poké Pad.\n" + there_and_back * cards


def zipped(entries):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for number, data in enumerate(entries):
            archive.writestr(str(number), data)
    return buffer.getvalue()


def zip_that_claims(size):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("log.txt", SAMPLE)
        archive.infolist()[0].file_size = size
    return buffer.getvalue()


def nested_zips(depth):
    return zipped([nested_zips(depth - 1) if depth > 1 else SAMPLE])


def tom(players):
    roster = each(2 * players, '<player userid="@"><firstname>A</firstname><lastname>B@</lastname></player>')
    table = '<match outcome="1"><player1 userid="{}"/><player2 userid="{}"/><tablenumber>{}</tablenumber></match>'
    tables = "".join(table.format(2 * at + 1, 2 * at + 2, at + 1) for at in range(players))
    pod = f'<pod category="10"><rounds><round number="1" type="2"><matches>{tables}</matches></round></rounds></pod>'
    return (
        f'<tournament type="2"><data><name>Cup</name></data><players>{roster}</players><pods>{pod}</pods></tournament>'
    )


def pairings(count):
    rows = (
        {"round": 1, "table": at, "player1": f"a{at}", "player2": f"b{at}", "winner": f"a{at}"} for at in range(count)
    )
    return json.dumps([row | {"phase": 1} for row in rows])


def results(count):
    return "Round,Table,Player 1,Player 2,Winner\n" + each(count, "1,@,Ann @,Bob @,Ann @\n")


def entities():
    levels = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(10))
    return f'<?xml version="1.0"?><!DOCTYPE t [<!ENTITY e0 "ha">{levels}]><tournament>&e10;</tournament>'


# A name, the reader, the smaller size, and the input of a size. Those that begin "junk" may be refused.
GROWING = {
    "log: many in one file": (whole_logs, 8, lambda n: "\n".join(SAMPLE.replace("Red", f"R{at}") for at in range(n))),
    "log: many in a zip": (whole_logs, 8, lambda n: zipped([SAMPLE] * n)),
    "log: many turns": (whole_logs, 200, long_match),
    "log: many turns on one line": (whole_logs, 100, lambda n: long_match(n).replace("\n", " ")),
    "log: one long turn": (whole_logs, 1000, lambda n: FIRST_TURN + "Red played Poké Pad.\n" * n),
    "log: one long play": (
        whole_logs,
        24,
        long_play,
    ),
    "log: one long attack": (
        whole_logs,
        49,
        lambda n: FIRST_TURN + BENCH + "Red's Charmander used Ember on Surge’s Pikachu for 10 damage.\n" + COUNTER * n,
    ),
    "log: one long list of cards": (
        whole_logs,
        1000,
        lambda n: FIRST_TURN + f"Red played Iono.\n- Red drew {n} cards.\n   • {', '.join(['Switch'] * n)}\n",
    ),
    "log: many names": (whole_logs, 90, lambda n: FIRST_TURN + each(n, "Red drew Card @.\nRed played Card @.\n")),
    "log: many attachments": (whole_logs, 11, lambda n: FIRST_TURN + BENCH + ATTACH * n),
    "log: many Knock Outs": (whole_logs, 300, lambda n: FIRST_TURN + (BENCH + "Red's Dreepy was Knocked Out!\n") * n),
    "log: a huge Bench, harmed": (whole_logs, 100, lambda n: FIRST_TURN + BENCH * 55 + ATTACH * 55 + HARM * n),
    "log: a huge Bench of many names": (
        whole_logs,
        11,
        lambda n: FIRST_TURN + each(n, BENCH.replace("Dreepy", "Mon@")),
    ),
    "log: a long doubt": (whole_logs, 100, lambda n: FIRST_TURN + BENCH * 5 + HARM * n),
    "log: unread lines": (matches, 1000, lambda n: FIRST_TURN + each(n, "Red waved @ times.\n")),
    "junk: one long word": (matches, 90_000, lambda n: FIRST_TURN + "Red played " + "a" * n),
    "junk: spaces": (matches, 90_000, lambda n: FIRST_TURN + "Red" + " " * n + "x"),
    "junk: half sentences": (matches, 4000, lambda n: FIRST_TURN + "Red's A used B on " * n),
    "junk: Setups": (matches, 5000, lambda n: "Setup\n" * n),
    "junk: braces": (matches, 9000, lambda n: "{" + '"type" ' * n),
    "junk: tags": (matches, 9000, lambda n: "<html>" + "<a " * n),
    "events: one long match": (matches, 15_000, lambda n: HEADER + '{"type":"toss_won","seat":0}\n' * n),
    "events: many matches": (matches, 500, lambda n: HEADER * n),
    "decklist: many lines": (decklist, 1000, lambda n: each(n, "1 Card@ TWM 128\n")),
    "junk: a decklist's long line": (decklist, 20_000, lambda n: "4 " + "a (" * n),
    "tournament: TOM": (event_file, 500, tom),
    "tournament: Limitless": (event_file, 2000, pairings),
    "tournament: typed results": (event_file, 500, results),
    "ruleset: many cards": (ruleset, 1000, lambda n: 'extends = "standard"\n' + each(n, 'cards."Mon @".hp = 100\n')),
    "junk: a ruleset's dotted key": (ruleset, 2000, lambda n: "a." * n + "a = 1"),
}

DEEP = 200_000
OVERSIZED = {
    "a file's size": (matches, lambda: b"a" * (files.FILE_BYTES_MAX + 1)),
    "a line's length": (matches, lambda: FIRST_TURN + "a" * (parse.LINE_LENGTH_MAX + 1)),
    "a log's lines": (matches, lambda: FIRST_TURN + "Red drew a card.\n" * parse.LOG_LINES_MAX),
    "a play's lines": (matches, lambda: long_play(5000)),
    "a Bench of thousands": (matches, lambda: FIRST_TURN + BENCH * 5000 + ATTACH * 5000),
    "a log's names": (matches, lambda: FIRST_TURN + each(9000, "Red drew Card @.\n")),
    "a file of line ends": (matches, lambda: "\n" * 60_000_000),
    "a match's events": (matches, lambda: HEADER + '{"type":"toss_won","seat":0}\n' * 10 * EVENTS_MAX),
    "a zip's entries": (matches, lambda: zipped([b""] * (zips.ZIP_ENTRIES_MAX + 1))),
    "a zip's unpacked size": (matches, lambda: zip_that_claims(zips.ZIP_UNPACKED_BYTES_MAX + 1)),
    "a zip's member": (matches, lambda: zipped([bytes(files.FILE_BYTES_MAX + 1)])),
    "zips in zips": (matches, lambda: nested_zips(zips.ZIP_DEPTH_MAX + 1)),
    "nesting in events": (matches, lambda: HEADER[:-2] + ',"rules":' + '{"a":' * DEEP + "1" + "}" * DEEP + "}"),
    "nesting in JSON": (event_file, lambda: '{"a":' * DEEP + "1" + "}" * DEEP),
    "nesting in XML": (event_file, lambda: "<tournament>" + "<a>" * 40 * DEEP + "</a>" * 40 * DEEP + "</tournament>"),
    "elements in XML": (event_file, lambda: "<tournament>" + "<a/>" * 15_000_000 + "</tournament>"),
    "entities in XML": (event_file, entities),
    "nesting in TOML": (ruleset, lambda: "a = " + "[" * DEEP + "]" * DEEP),
    "nesting in a TOML key": (ruleset, lambda: "a." * DEEP + "a = 1"),
    "a ruleset's size": (ruleset, lambda: 'extends = "standard"\n' + "# more\n" * 1_000_000),
    "a sheet's rows": (event_file, lambda: results(ROWS_MAX + 1)),
    "a decklist's size": (in_a_file(cards.read_decklist), lambda: "1 Dreepy\n" * 7_000_000),
    "a card file's unpacked size": (card_file, lambda: gzip.compress(bytes(2**24), 1) * 128),
}


def cost(reader, data):
    """The CPU seconds that reading takes, and why it was refused, if it was."""
    data = data.encode() if isinstance(data, str) else data
    gc.collect()
    began, refusal = time.process_time(), ""
    try:
        reader(data)
    except InputError as error:
        refusal = str(error)
    return time.process_time() - began, refusal


def try_case(name):
    """Whether a case passes, and what was seen."""
    if name in OVERSIZED:
        reader, make = OVERSIZED[name]
        seconds, refusal = cost(reader, make())
        return bool(refusal), f"{seconds:6.2f} s  {refusal[:90] or 'NOT REFUSED'}"
    reader, size, make = GROWING[name]
    small = min(cost(reader, make(size))[0] for _ in range(2))  # The first read loads the tables.
    large, refusal = cost(reader, make(10 * size))
    passes = (large < _TOO_QUICK_SECONDS or large <= RATIO_MAX * small) and (name.startswith("junk") or not refusal)
    return passes, f"{small:6.3f} s {large:7.3f} s {large / max(small, 0.001):6.1f}×  {refusal[:60]}"


def try_capped(name):
    done = subprocess.run([sys.executable, __file__, "--capped", name], capture_output=True, encoding="utf-8")
    if done.returncode:
        return False, done.stderr.strip().rpartition("\n")[2][:100] or "it ran out of time or memory"
    return json.loads(done.stdout)


def cap():
    with suppress(ImportError, ValueError):
        import resource

        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS_MAX, CPU_SECONDS_MAX))
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES_MAX, MEMORY_BYTES_MAX))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("words", nargs="*", default=[""])
    parser.add_argument("--capped", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.capped:
        cap()
        print(json.dumps(try_case(arguments.capped)))
        return 0
    failed = False
    for name in (name for name in GROWING | OVERSIZED if any(word in name for word in arguments.words)):
        passes, seen = try_capped(name)
        failed |= not passes
        print(f"{'ok  ' if passes else 'FAIL'} {name:34} {seen}".rstrip(), flush=True)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
