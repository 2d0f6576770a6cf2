"""`prizelog rules`: listing, printing and comparing rulesets."""

from typing import Annotated

import typer

from dashboard.cli.options import RULESET_HELP, JsonOption, home_of
from dashboard.cli.output import print_json, print_rows, say
from replay.home.library import home_path
from replay.rules import (
    BUILT_IN,
    differences,
    load_ruleset,
    parameters,
    to_toml,
)

app = typer.Typer()
rules = typer.Typer(no_args_is_help=True)
app.add_typer(rules, name="rules", help="List, print and compare rulesets.")


@rules.command("list")
def list_rulesets(as_json: JsonOption = False) -> None:
    """List the built-in rulesets."""
    print_rows(({"ruleset": name, "covers": load_ruleset(name).description} for name in BUILT_IN), as_json)


@rules.command()
def show(
    ruleset: Annotated[str, typer.Argument(metavar="RULESET", help=RULESET_HELP)], as_json: JsonOption = False
) -> None:
    """Print a ruleset as TOML, which you can save, change and use as your own."""
    loaded = load_ruleset(ruleset)
    if as_json:
        print_json(loaded.values())
    else:
        say(to_toml(loaded).rstrip())


@rules.command()
def diff(
    ctx: typer.Context,
    a: Annotated[str, typer.Argument(metavar="A", help=RULESET_HELP)],
    b: Annotated[str, typer.Argument(metavar="B", help=RULESET_HELP)],
    as_json: JsonOption = False,
) -> None:
    """Show each value in which two rulesets differ."""
    before, after = load_ruleset(a), load_ruleset(b)
    if before.cards or after.cards:
        from replay.scripts.home_cards import HomeCards

        before, after = map(HomeCards(home_path(home_of(ctx))).changes_only, (before, after))
    rows = []
    for key, old, new in differences(before, after):
        parameter = parameters().get(key)
        if not as_json:
            old, new = ("as printed" if value is None else value for value in (old, new))
        label, meaning = (parameter.label, parameter.meaning) if parameter else ("", "An erratum")
        rows.append({"parameter": label, "key": key, "before": old, "after": new, "meaning": meaning})
    print_rows(rows, as_json, title=f"From {before.name} to {after.name}", empty="The two rulesets do not differ.")
