"""How many errors, planted in the text of real logs, does the rule `card-effect` find?

    python -m benchmarks.planted_errors ../shared [--each N] [--list]

One line of one English log is changed at a time, and the log is imported and judged. An error is found if a finding
lies within the same action. The lines are drawn by a seed from all that fit, whether or not the change can be noticed.
"""

import argparse
import random
import re
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from replay import Match, cards
from replay.cards import Catalogue
from replay.files.text import decode
from replay.follow.card_effects import RULE, judge_with_cards
from replay.live.parse import parse_logs
from replay.live.rebuild import rebuild
from replay.rules import Finding, load_ruleset

# Is given a line, the line of its action, and the next line. Gives the changed line, or None if it does not fit.
Planter = Callable[[str, str, str], str | None]

# Searches for one kind of card, each with a card of another kind.
_WRONG_FINDS = {
    "Ultra Ball": "Switch", "Poké Pad": "Switch", "Nest Ball": "Kirlia", "Buddy-Buddy Poffin": "Rotom V",
    "Earthen Vessel": "Switch", "Arven": "Judge", "Pokégear 3.0": "Switch", "Hilda": "Judge", "Artazon": "Rotom V",
    "Capturing Aroma": "Switch", "Fighting Gong": "Judge", "Luminous Sign": "Switch", "Bug Catching Set": "Judge",
}  # fmt: skip
_ID = r"(?:\(\S+\) )?"


def _shifted(pattern: str, by: int) -> Planter:
    def plant(line: str, action: str, following: str) -> str | None:
        found = re.search(pattern, line)
        if not found or "•" in following or int(found[1]) + by < 2:
            return None
        return f"{line[: found.start(1)]}{int(found[1]) + by}{line[found.end(1) :]}"

    return plant


def _one_more_listed(line: str, action: str, following: str) -> str | None:
    """The exporter's draw lists its cards. Only a draw that no search explains is changed."""
    found = re.fullmatch(r"(- .* drew )(\d+)( cards\.)", line)
    if not found or not re.search(
        "Research|Iono|Determination|Judge|Stamp|Concealed|Instant|Flip the|Sense|Trade", action
    ):
        return None
    listed = f"\n{following}, Switch" * ("•" in following)
    return f"{found[1]}{int(found[2]) + 1}{found[3]}{listed}"


def _wrong_find(line: str, action: str, following: str) -> str | None:
    wrong = next((card for search, card in _WRONG_FINDS.items() if action.endswith(f" {search}.")), None)
    found = re.fullmatch(rf"(- \S+ drew ){_ID}([A-Z].*?)((?: and played it to the Bench)?\.)", line)
    return f"{found[1]}{wrong}{found[3]}" if wrong and found else None


def _replaced(pattern: str, new: str, only_after: str = "") -> Planter:
    return lambda line, action, _: (
        re.sub(pattern, new, line) if re.search(pattern, line) and only_after in action else None
    )


PLANTERS: dict[str, Planter] = {
    "10 more damage": _shifted(r" used .* for (\d+) damage", 10),
    "one more counter": _shifted(r"^- .* put (\d+) damage counters", 1),
    "one more card drawn": _one_more_listed,
    "a search finds the wrong kind": _wrong_find,
    "10 less damage": _shifted(r" used .* for (\d+) damage", -10),
    "10 more damage to another target": _shifted(r"^- .* took (\d+) damage", 10),
    "one card fewer drawn": _shifted(r"^- .* drew (\d+) cards\.", -1),
    "a fourth counter moved": _replaced("moved 3 damage", "moved 4 damage", "Adrena-Brain"),
    "another Special Condition": _replaced("is now Poisoned", "is now Asleep"),
    "heads read as tails": _replaced("landed on heads", "landed on tails", "Crushing Hammer"),
    "a Special Energy for a Basic one": _replaced(
        rf"^(- .* attached ){_ID}Basic \w+ Energy", r"\1Mist Energy", " used "
    ),
}


def plantings(text: str, plant: Planter) -> Iterator[tuple[str, range]]:
    """Each changed log, with the numbers of the lines of the action that is wrong in it."""
    lines, head = text.splitlines(), 0
    for at, line in enumerate(lines[:-1]):
        head = at if line[:1] not in ("-", " ", "") else head
        if changed := plant(line, lines[head], lines[at + 1]):
            end = next((later for later in range(at + 1, len(lines)) if lines[later][:1] not in "- "), len(lines))
            yield "\n".join([*lines[:at], changed, *lines[at + 1 + changed.count("\n") :]]), range(head + 1, end + 1)


def findings_in(text: str, catalogue: Catalogue) -> list[Finding]:
    match = Match(rebuild(parse_logs(text)[0], catalogue, load_ruleset()))
    return [finding for finding in judge_with_cards(match).findings if finding.rule == RULE]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--each", type=int, default=40, help="How many errors of each kind to plant.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--list", action="store_true", help="Print each error, with what was found.")
    options = parser.parse_args()
    texts = {file.stem: decode(file.read_bytes()) for file in sorted(options.shared.glob("live/[lm]o*/en-*.txt"))}
    with tempfile.TemporaryDirectory() as home:
        cards.load(Path(home), options.shared / "cards" / "cards.jsonl.gz")
        catalogue = Catalogue.open(Path(home))
        for kind, plant in PLANTERS.items():
            planted = [(name, *each) for name, text in texts.items() for each in plantings(text, plant)]
            drawn, found = random.Random(options.seed).sample(planted, min(options.each, len(planted))), 0
            for name, text, lines in drawn:
                messages = [each.message for each in findings_in(text, catalogue) if each.line in lines]
                found += bool(messages)
                if options.list:
                    print(f"  {name}:{lines[0]} {messages[0] if messages else 'NOT FOUND'}")
            print(f"{kind:<36}{found:>4} of {len(drawn)}", flush=True)


if __name__ == "__main__":
    main()
