"""`prizelog reviews`: review many matches, and keep the reviews."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from dashboard.cli.options import ClusterOption, JobsOption, JsonOption, open_library
from dashboard.cli.output import Row, print_rows, progress, tell, warn
from dashboard.cli.status import finish
from eventstore.errors import PrizelogError
from replay import Entry
from replay.words import plural

if TYPE_CHECKING:
    from replay.advice.kept_reviews import Mention
    from replay.advice.results import Advice

app = typer.Typer()


@app.command()
def reviews(
    ctx: typer.Context,
    matches: Annotated[list[str] | None, typer.Argument(metavar="[MATCH]...", help="By default, all.")] = None,
    own: Annotated[bool, typer.Option("--own", help="Leave out samples and simulated matches.")] = False,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
) -> None:
    """Review every match that has no fresh review, keep the reviews, and count what each player missed."""
    from replay.advice.kept_reviews import KeptReviews
    from replay.parallel import workers

    with open_library(ctx) as library:
        ids = list(dict.fromkeys(map(library.resolve, matches))) if matches else library.ids()
        entries = [entry for entry in map(library.entry, ids) if entry.summary.source != "scoresheet"]
        entries = [entry for entry in entries if entry.origin == "own" or not own]
        kept = KeptReviews(library)
        found: dict[str, Sequence[Mention | Advice]] = dict(kept.mentions(entry.id for entry in entries))
        due, had = [entry.id for entry in entries if entry.id not in found], len(found)
        with workers(jobs, cluster) as executor:
            for match, review in progress(kept.review_all(due, executor), "Reviewing", len(due)):
                if isinstance(review, PrizelogError):
                    warn(f"Match {match} could not be reviewed. {review}")
                else:
                    found[match] = review.advice
    rows = [_row(entry, seat, found[entry.id]) for entry in entries if entry.id in found for seat in (0, 1)]
    print_rows(rows if as_json else [row for row in rows if row["missed_wins"] or row["missed_prizes"]], as_json)
    tell(f"Reviewed {plural(len(found) - had, 'match', 'matches')}, and {had:,} had a review already.")
    finish(found=len(found) < len(entries))


def _row(entry: Entry, seat: int, advice: "Sequence[Mention | Advice]") -> Row:
    kinds = Counter(each.kind for each in advice if each.seat == seat)
    return {
        "match": entry.id,
        "player": entry.summary.players[seat],
        "missed_wins": kinds["missed_win"],
        "missed_prizes": kinds["missed_prizes"],
    }
