"""Score the boards rebuilt from the real logs in a folder. Every check must pass, with a catalogue and without."""

import json
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

NOT_A_CHECK = "certain"
# The scorer counts every Stadium as one card, needs both opening hands, and lacks the Mew ex of 30th Celebration.
# The tests check these three logs.
BEYOND_THE_SCORER = ("en-99.txt", "en-100.txt", "en-101.txt")
PRIZELOG = ("-m", "dashboard.cli")
# The scorer's `--no-cards` also drops its checks of HP. So it keeps its own cards, and this ignores its `cards load`.
NEVER_LOADING = (
    "-c",
    "import runpy, sys; 'cards' in sys.argv or runpy.run_module('dashboard.cli', run_name='__main__')",
)


def score(shared, program, logs):
    """Each check's passes and tries. The scorer lists every failure on standard error."""
    prizelog = shlex.join([sys.executable, *program])
    scorer = [sys.executable, shared / "tools" / "score_live.py", "--json", "--verbose", "--prizelog", prizelog]
    return json.loads(subprocess.run([*scorer, *logs], stdout=subprocess.PIPE, check=True).stdout)


def holds(title, totals):
    """Print each check. One that was never tried does not hold."""
    print(title)
    failed = {check for check, (passed, tried) in totals.items() if not passed == tried > 0} - {NOT_A_CHECK}
    for check, (passed, tried) in totals.items():
        print(f"  {check:<12}{passed:>6} of {tried:<6}{'  FAILED' * (check in failed)}")
    return not failed


def main(shared):
    logs = [log for folder in ("logs", "more") for log in sorted((shared / "live" / folder).glob("*.txt"))]
    logs = [log for log in logs if log.name not in BEYOND_THE_SCORER]
    with ThreadPoolExecutor() as pool:
        shipped, loaded = pool.map(lambda program: score(shared, program, logs), [NEVER_LOADING, PRIZELOG])
    results = [holds("With the shipped cards alone", shipped), holds("With the whole catalogue", loaded)]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
