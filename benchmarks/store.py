"""The store beside the `eventsourcing` library on SQLite, and beside bare msgspec decoding.

    python benchmarks/store.py [--matches 400] [--rounds 3] [--processor-time] [--json]

Both sides get the same simulated matches, in one process and one folder, in WAL mode with `synchronous=FULL`. Both
apply every event to a board with the same fold, before storing it and after loading it, and must end on equal boards.
The peer has an aggregate for each match and saves it once, with its default JSON transcoder and no cache or snapshots.
They take turns, `SHARING` matches at a time, so that a machine whose speed drifts treats both alike. Each time is the
sum over all turns, by the wall clock, since waiting for the disk is part of it.

append_ratio: Matches validated and stored a second, over the peer's, with `SHARING` to a commit. It is all that
    `Library.record` does: checking types, replaying, the id, the summary, compression, hashes and SQLite.
append_ratio_one_commit: The same with one commit a match.
append_ratio_store_only: As `append_ratio`, with no fold on either side. prizelog still checks every type.
append_ratio_ceiling: What `append_ratio` would be if prizelog only encoded, type-checked, folded and compressed each
    match, and ids, hashes, SQLite and the disk cost nothing.
load_fold_ratio: Matches loaded, with their hashes checked, and folded a second, over the peer's.
decode_share: That rate over the rate of only decoding the same events from uncompressed bytes in memory.
"""

import argparse
import gc
import json
import tempfile
import time
import uuid
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import get_args

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate
from eventsourcing.persistence import Transcoding

from eventstore import EventStore, codec
from eventstore.events import MatchEvent
from replay import Library
from replay.boards.fold import apply, fold, start
from replay.home.filing import prepare
from replay.play import match_seeds, play_match

SHARING = 100  # A bulk import commits what it has every quarter of a second, which at this rate is more.
FULL = 2
DECODE = msgspec.msgpack.Decoder(list[MatchEvent]).decode


class PeerMatch(Aggregate):
    class Started(Aggregate.Created):
        header: MatchEvent

    class Happened(Aggregate.Event):
        fact: MatchEvent

        def apply(self, match):
            apply(match.board, self.fact)

    class Noted(Aggregate.Event):
        fact: MatchEvent

    def __init__(self, header):
        self.board = start(header)


class EventAsDict(Transcoding):
    """The peer's way to store a custom value. msgspec does the work, which is faster than doing it by hand."""

    def __init__(self, kind):
        self.type, self.name = kind, kind.__struct_config__.tag

    def encode(self, event):
        return msgspec.to_builtins(event)

    def decode(self, fields):
        return msgspec.convert(fields, self.type)


class Peer(Application):
    def __init__(self, path):
        super().__init__({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)})
        with self.factory.datastore.transaction(commit=False) as cursor:
            cursor.execute("SELECT * FROM pragma_journal_mode, pragma_synchronous")
            if tuple(cursor.fetchone()) != ("wal", FULL):
                raise SystemExit("This SQLite gives the peer another durability than prizelog's.")

    def register_transcodings(self, transcoder):
        super().register_transcodings(transcoder)
        for kind in get_args(MatchEvent):
            transcoder.register(EventAsDict(kind))

    def record(self, events, kind=PeerMatch.Happened):
        match = PeerMatch(events[0])
        for event in events[1:]:
            match.trigger_event(kind, fact=event)
        self.save(match)
        return match.id


def record_sharing(library, matches):
    filings = [prepare(events) for events in matches]
    with library.store.transaction():
        for filing in filings:
            library.file(filing)


def append_sharing(store, matches):
    with store.transaction():
        for events in matches:
            store.append(f"match/{uuid.uuid4().hex}", events, 0)


def check_and_compress(matches):
    for events in matches:
        fold(events)
        codec.pack(codec.encode(events))


class Contest:
    """Each contender's store in one folder, and the seconds that each has taken."""

    def __init__(self, folder, clock, seconds):
        (folder / "peer").mkdir()
        self.sharing = Library(folder / "sharing")
        self.single = Library(folder / "single")
        self.bare = EventStore(folder / "bare.sqlite")
        self.peer = Peer(folder / "peer" / "events.sqlite")
        self.bare_peer = Peer(folder / "bare-peer.sqlite")
        self.clock, self.seconds = clock, seconds

    def timed(self, name, work):
        gc.collect()
        began = self.clock()
        result = work()
        self.seconds[name] += self.clock() - began
        return result

    def append(self, matches):
        """Store the matches everywhere, and return prizelog's ids and the peer's."""
        self.timed("append", lambda: record_sharing(self.sharing, matches))
        peer_ids = self.timed("peer_append", lambda: [self.peer.record(events) for events in matches])
        ids = self.timed("append_one_commit", lambda: [self.single.record(events) for events in matches])
        self.timed("peer_store_only", lambda: [self.bare_peer.record(events, PeerMatch.Noted) for events in matches])
        self.timed("store_only", lambda: append_sharing(self.bare, matches))
        self.timed("check_and_compress", lambda: check_and_compress(matches))
        return ids, peer_ids

    def load(self, matches, ids, peer_ids):
        encoded = [msgspec.msgpack.encode(events) for events in matches]
        self.timed("decode", lambda: [len(DECODE(data)) for data in encoded])
        boards = self.timed("load_fold", lambda: [self.sharing.load(match).board() for match in ids])
        if boards != self.timed("peer_load_fold", lambda: [self.peer.repository.get(each).board for each in peer_ids]):
            raise SystemExit("The two stores gave different boards.")

    def close(self):
        """Closing moves the write-ahead log into the file, which is the last of what the appends cost."""
        stores = {"append": self.sharing, "append_one_commit": self.single, "peer_append": self.peer}
        for name, store in (stores | {"store_only": self.bare, "peer_store_only": self.bare_peer}).items():
            self.timed(name, store.close)


def one_round(matches, folder, clock, seconds):
    """Add to each contender's seconds, and return the bytes that each store takes once it is closed."""
    turns = [matches[first : first + SHARING] for first in range(0, len(matches), SHARING)]
    with closing(Contest(folder, clock, seconds)) as contest:
        for turn, ids in [(turn, contest.append(turn)) for turn in turns]:
            contest.load(turn, *ids)
    return [sum(file.stat().st_size for file in (folder / name).iterdir()) for name in ("sharing", "peer")]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=400)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--folder", help="where to put the stores, if the temporary folder is not on a real disk")
    parser.add_argument("--processor-time", action="store_true", help="for a busy machine; it leaves out the disk")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    clock = time.process_time if options.processor_time else time.perf_counter
    matches = [play_match(seed) for seed in match_seeds(0, options.matches)]
    gc.freeze()  # Neither side should pay for the collector's walks over the input.
    took = defaultdict(float)
    for _ in range(options.rounds):
        with tempfile.TemporaryDirectory(dir=options.folder) as folder:
            size, peer_size = one_round(matches, Path(folder), clock, took)
    figures = {
        "append_ratio": round(took["peer_append"] / took["append"], 1),
        "append_ratio_one_commit": round(took["peer_append"] / took["append_one_commit"], 1),
        "append_ratio_store_only": round(took["peer_store_only"] / took["store_only"], 1),
        "append_ratio_ceiling": round(took["peer_append"] / took["check_and_compress"], 1),
        "load_fold_ratio": round(took["peer_load_fold"] / took["load_fold"], 1),
        "decode_share": round(took["decode"] / took["load_fold"], 3),
        "bytes_a_match": size // len(matches),
        "peer_bytes_a_match": peer_size // len(matches),
        "events_a_match": sum(map(len, matches)) // len(matches),
        **{f"{name}_a_second": round(options.rounds * len(matches) / taken) for name, taken in took.items()},
    }
    print(json.dumps(figures) if options.json else "\n".join(f"{name}: {value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
