"""`prizelog check`: the referee."""

from collections.abc import Iterator
from typing import Annotated

import msgspec
import typer

from dashboard.cli.junit import JunitOption, MatchCases, place
from dashboard.cli.options import RULESET_HELP, JsonOption, open_library
from dashboard.cli.output import Row, print_rows, progress, tell, warn
from dashboard.cli.status import Status, finish
from eventstore.errors import PrizelogError
from replay.rules import (
    RULES,
    Finding,
    Judgement,
    load_ruleset,
)
from replay.words import plural

app = typer.Typer()


@app.command()
def check(
    ctx: typer.Context,
    matches: Annotated[
        list[str] | None, typer.Argument(metavar="[MATCH]...", help="Ids, or unique prefixes. By default every match.")
    ] = None,
    ruleset: Annotated[
        str | None, typer.Option(metavar="RULESET", help=f"{RULESET_HELP} By default each match's own.")
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Count warnings as findings.")] = False,
    coverage: Annotated[
        bool, typer.Option("--coverage", help="Show how often each rule was checked, in place of the findings.")
    ] = False,
    junit: JunitOption = None,
    as_json: JsonOption = False,
) -> None:
    """Referee matches. The exit status is 1 if any breaks a rule."""
    from replay.follow.card_effects import judge_with_cards
    from replay.scripts.errata import check_scripts
    from replay.scripts.home_cards import HomeCards

    loaded = None if ruleset is None else load_ruleset(ruleset)
    check_scripts(filter(None, [loaded]))
    total, rows, failed, cases = Judgement(), [], False, MatchCases(junit, "check")
    with open_library(ctx) as library:
        ids = list(dict.fromkeys(map(library.resolve, matches))) if matches else library.ids()
        known = HomeCards(library.home)
        known.mended()  # A mistake in a user's script is refused once, and not for each match.
        for match_id in progress(ids, "Checking"):
            try:
                match = library.load(match_id)
                judgement = judge_with_cards(match, loaded, known)
            except PrizelogError as error:  # One damaged match does not keep the others from being judged.
                tell(f"Error: {match_id} was not checked: {error}")
                cases.add_error(match_id, error)
                failed = True
                continue
            counted = []
            for finding in judgement.findings:
                if strict or not finding.warning:
                    counted.append(finding)
                elif not coverage:
                    warn(f"{match_id}, step {finding.step}, {finding.rule}: {finding.message} {finding.caveat}")
            rows += [_row(match_id, finding) for finding in counted]
            cases.add(match, [f"{place(each.step, each.line)}, {each.rule}: {each.message}" for each in counted])
            total.add(judgement)
    if coverage:
        print_rows(_coverage(total), as_json)
    else:
        print_rows(rows, as_json, columns=["match", "step", "line", "rule", "message"])
    summary = _summary(total, len(ids), len(rows), coverage)
    tell(summary if ids else "There are no matches yet. Try `prizelog import`.")
    cases.write(summary)
    if failed:
        raise typer.Exit(Status.COULD_NOT_RUN)
    finish(found=rows)


def _row(match: str, finding: Finding) -> Row:
    return {"match": match, **msgspec.structs.asdict(finding), "warning": finding.warning}


def _coverage(total: Judgement) -> Iterator[Row]:
    from replay.follow.card_effects import RULE

    for rule in (*RULES, RULE):
        checked, skipped = total.checked.get(rule, 0), total.not_checked.get(rule, 0)
        share = round(checked / (checked + skipped), 3) if checked or skipped else None
        found = sum(finding.rule == rule for finding in total.findings)
        yield {"rule": rule, "checked": checked, "not_checked": skipped, "share": share, "findings": found}


def _summary(total: Judgement, matches: int, found: int, coverage: bool) -> str:
    text = f"{plural(found, 'finding') if found else 'Nothing found'} in {plural(matches, 'match', 'matches')}."
    if total.actions:
        share = 1000 * total.actions_checked // total.actions / 10
        text += f" {total.actions_checked:,} of {plural(total.actions, 'action')} ({share}%) were checked in full."
    return text if coverage else f"{text} `--coverage` shows each rule."
