"""Score the boards rebuilt from the real logs in a folder, and fail if any check falls below its floor."""

import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Per cent of each check that must pass on the English logs with no catalogue. With one, all of every check must.
FLOORS_WITHOUT_CARDS = {
    **dict.fromkeys(("read", "unread", "winner", "steps", "turns", "prizes", "deck_out"), 100),
    **dict.fromkeys(("sixty", "places", "in_play", "draws", "copies"), 99.5),
    **dict.fromkeys(("damage", "attached"), 99),
    **dict.fromkeys(("switches", "discard", "hand_size"), 98),
    "conditions": 90,
    "hand_cards": 88,
    "ko_cards": 87,
    "hand_played": 55,
}
NOT_A_CHECK = "certain"
# The scorer counts every Stadium as one card, and needs both opening hands. The tests check these two logs.
BEYOND_THE_SCORER = ("en-99.txt", "en-100.txt")


def score(shared, *arguments):
    """Each check's passes and tries. The scorer lists every failure on standard error."""
    prizelog = shlex.join([sys.executable, "-m", "dashboard.cli"])
    scorer = [sys.executable, shared / "tools" / "score_live.py", "--json", "--verbose", "--prizelog", prizelog]
    return json.loads(subprocess.run([*scorer, *arguments], stdout=subprocess.PIPE, check=True).stdout)


def holds(title, totals, floors):
    """Print each check against its floor. A check that was never tried does not hold."""
    print(title)
    short = []
    for check, floor in floors.items():
        passed, tried = totals[check]
        if not tried or 100 * passed < floor * tried:
            short.append(check)
        print(f"  {check:<12}{passed:>6} of {tried:<6} floor {floor}%{'  FAILED' * (check in short)}")
    return not short


def main(shared):
    logs = [log for folder in ("logs", "more") for log in sorted((shared / "live" / folder).glob("*.txt"))]
    logs = [log for log in logs if log.name not in BEYOND_THE_SCORER]
    english = [log for log in logs if log.name.startswith("en-")]
    with ThreadPoolExecutor() as pool:
        plain, with_cards = pool.map(lambda arguments: score(shared, *arguments), [["--no-cards", *english], logs])
    everything = {check: 100 for check in with_cards if check != NOT_A_CHECK}
    results = [
        holds("English logs, without the catalogue", plain, FLOORS_WITHOUT_CARDS),
        holds("All logs, with the catalogue", with_cards, everything),
    ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
