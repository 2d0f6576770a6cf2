"""`prizelog rules`, `damage` and `check`: the rulesets, the damage calculator and the referee."""

from collections.abc import Iterator
from typing import Annotated

import msgspec
import typer

from dashboard.cli.options import JsonOption, open_library
from dashboard.cli.output import Row, plural, print_json, print_rows, progress, say, tell, warn
from dashboard.cli.status import Status, finish
from eventstore.errors import PrizelogError
from replay import Library
from replay.rules import (
    BUILT_IN,
    RULES,
    Finding,
    Judgement,
    Ruleset,
    calculate,
    differences,
    explain,
    judge,
    load_ruleset,
    parameters,
    to_toml,
)
from replay.rules.damage import STAGE_NAMES, read_amount

app = typer.Typer()
rules = typer.Typer(no_args_is_help=True)
app.add_typer(rules, name="rules", help="List, print and compare rulesets.")

_RULESET_HELP = "A built-in id, or the path of a TOML file."
_MAX_DAMAGE = 100_000


@rules.command("list")
def list_rulesets(as_json: JsonOption = False) -> None:
    """List the built-in rulesets."""
    print_rows(({"ruleset": name, "covers": load_ruleset(name).description} for name in BUILT_IN), as_json)


@rules.command()
def show(
    ruleset: Annotated[str, typer.Argument(metavar="RULESET", help=_RULESET_HELP)], as_json: JsonOption = False
) -> None:
    """Print a ruleset as TOML, which you can save, change and use as your own."""
    loaded = load_ruleset(ruleset)
    if as_json:
        print_json(loaded.values())
    else:
        say(to_toml(loaded).rstrip())


@rules.command()
def diff(
    a: Annotated[str, typer.Argument(metavar="A", help=_RULESET_HELP)],
    b: Annotated[str, typer.Argument(metavar="B", help=_RULESET_HELP)],
    as_json: JsonOption = False,
) -> None:
    """Show each value in which two rulesets differ."""
    before, after = load_ruleset(a), load_ruleset(b)
    rows = []
    for key, old, new in differences(before, after):
        parameter = parameters().get(key)
        if not as_json:
            old, new = ("as printed" if value is None else value for value in (old, new))
        label, meaning = (parameter.label, parameter.meaning) if parameter else ("", "An erratum")
        rows.append({"parameter": label, "key": key, "before": old, "after": new, "meaning": meaning})
    print_rows(rows, as_json, title=f"From {before.name} to {after.name}", empty="The two rulesets do not differ.")


@app.command()
def damage(
    base: Annotated[
        int,
        typer.Option(metavar="N", min=-_MAX_DAMAGE, max=_MAX_DAMAGE, help="The attack's number, with its own text."),
    ],
    ruleset: Annotated[str, typer.Option(metavar="R", help=_RULESET_HELP)] = "standard",
    attacker: Annotated[
        list[int] | None, typer.Option(metavar="N", help="What an effect on the attacker adds. Repeat for each.")
    ] = None,
    weakness: Annotated[str | None, typer.Option(metavar="x2|+N", help="The Weakness, as printed.")] = None,
    resistance: Annotated[str | None, typer.Option(metavar="-N", help="The Resistance, as printed.")] = None,
    defender: Annotated[
        list[int] | None, typer.Option(metavar="N", help="What an effect on the defender adds, such as -20.")
    ] = None,
    bench: Annotated[bool, typer.Option("--bench", help="The defender is Benched.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Work a damage calculation stage by stage."""
    loaded = load_ruleset(ruleset)
    calculation = calculate(
        loaded,
        base,
        attacker=attacker or (),
        weakness=None if weakness is None else read_amount("weakness", weakness),
        resistance=None if resistance is None else read_amount("resistance", resistance),
        defender=defender or (),
        bench=bench,
    )
    stages = explain(loaded, calculation, bench=bench)
    if as_json:
        print_json({"damage": calculation.damage, "stages": [stage._asdict() for stage in stages]})
        return
    print_rows(({**stage._asdict(), "stage": STAGE_NAMES[stage.stage]} for stage in stages), as_json=False)
    say(f"{calculation.damage} damage under {loaded.name}.")


@app.command()
def check(
    ctx: typer.Context,
    matches: Annotated[
        list[str] | None, typer.Argument(metavar="[MATCH]...", help="Ids, or unique prefixes. By default every match.")
    ] = None,
    ruleset: Annotated[
        str | None, typer.Option(metavar="R", help=f"{_RULESET_HELP} By default each match's own.")
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Count warnings as findings.")] = False,
    coverage: Annotated[
        bool, typer.Option("--coverage", help="Show how often each rule was checked, in place of the findings.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Referee matches. The exit status is 1 if any breaks a rule."""
    loaded = None if ruleset is None else load_ruleset(ruleset)
    total, rows, failed = Judgement(), [], False
    with open_library(ctx) as library:
        ids = list(dict.fromkeys(map(library.resolve, matches))) if matches else [e.id for e in library.entries()]
        for match, judgement in _judgements(library, ids, loaded):
            failed = failed or judgement is None
            for finding in judgement.findings if judgement else ():
                if strict or not finding.warning:
                    rows.append(_row(match, finding))
                elif not coverage:
                    warn(f"{match}, step {finding.step}, {finding.rule}: {finding.message} {finding.caveat}")
            total.add(judgement or Judgement())
    if coverage:
        print_rows(_coverage(total), as_json)
    else:
        print_rows(rows, as_json, columns=["match", "step", "line", "rule", "message"])
    tell(_summary(total, len(ids), len(rows), coverage) if ids else "There are no matches yet. Try `prizelog import`.")
    if failed:
        raise typer.Exit(Status.COULD_NOT_RUN)
    finish(found=rows)


def _judgements(library: Library, ids: list[str], ruleset: Ruleset | None) -> Iterator[tuple[str, Judgement | None]]:
    """One damaged match does not keep the others from being judged."""
    for match in progress(ids, "Checking"):
        try:
            yield match, judge(library.load(match), ruleset)
        except PrizelogError as error:
            tell(f"Error: {match} was not checked: {error}")
            yield match, None


def _row(match: str, finding: Finding) -> Row:
    return {"match": match, **msgspec.structs.asdict(finding), "warning": finding.warning}


def _coverage(total: Judgement) -> Iterator[Row]:
    for rule in RULES:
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
