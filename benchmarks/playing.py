"""How long a move on the board takes to answer: `python -m benchmarks.playing [FOLDER OF LOGS]`.

The person plays at random against the bot, from the middle of each match. Times are this process's CPU time, for all
that the route does. Beside them is the viewer's data for the whole match, which a run of the page would send.
"""

import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import msgspec

from dashboard.viewer import match_data
from dashboard.web.playing import answer
from eventstore.errors import InputError
from replay import Library
from replay.files import walk
from replay.importing import import_files

SAMPLES = Path(__file__).parent.parent / "replay" / "samples" / "logs"
_MATCHES_MAX = 15
_MOVES_MAX = 40
_MOVES_A_HINT = 20
_WANTS = {
    "ready": "following the match, once",
    "cards": "taking over",
    "line": "a move, with the bot's reply",
    "hint": "a hint",
}


def answer_times(library: Library) -> dict[str, list[float]]:
    """Seconds, by what was asked."""
    times: dict[str, list[float]] = defaultdict(list)
    random = Random(1)

    def ask(match: str, attempt: dict[str, Any], wants: str, held: int = 0) -> dict[str, Any]:
        start = time.process_time()
        request = {"match": match, "attempt": attempt, "wants": wants, "held": held}
        answered = answer(library, msgspec.json.encode(request))
        msgspec.json.encode(answered)
        times[_WANTS[wants]].append(time.process_time() - start)
        return answered

    for match in sorted(library.ids())[:_MATCHES_MAX]:
        start = time.process_time()
        steps = match_data(library, match)["lastStep"]
        times["the whole match's data"].append(time.process_time() - start)
        attempt: dict[str, Any] = {"place": {"step": steps // 2}}
        with suppress(InputError):  # A log may end before its first turn.
            ask(match, attempt, "ready")
            line = ask(match, attempt, "cards")
            while line["question"] and len(line["stops"]) <= _MOVES_MAX:
                attempt |= {"table": line["table"], "moves": line["moves"]}
                if len(line["stops"]) % _MOVES_A_HINT == 1:
                    ask(match, attempt, "hint")
                attempt["moves"] = [*line["moves"], random.randrange(len(line["question"]["options"]))]
                line = ask(match, attempt, "line", len(line["steps"]) - 1)
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as home, Library(home) as library:
        list(import_files(library, walk([Path(sys.argv[1]) if sys.argv[1:] else SAMPLES])))
        for what, times in answer_times(library).items():
            usual, slow = median(times), sorted(times)[len(times) * 95 // 100]
            print(f"{what:30} {len(times):5} times, median {usual:.3f} s, 95% {slow:.3f} s, most {max(times):.3f} s")


if __name__ == "__main__":
    main()
