"""`prizelog damage`: the damage calculator."""

from typing import Annotated

import typer

from dashboard.cli.options import JsonOption, RulesetOption
from dashboard.cli.output import print_json, print_rows, say
from replay.rules import (
    calculate,
    explain,
    load_ruleset,
)
from replay.rules.damage import STAGE_NAMES, read_amount

app = typer.Typer()

_DAMAGE_MAX = 100_000


@app.command()
def damage(
    base: Annotated[
        int,
        typer.Option(metavar="N", min=-_DAMAGE_MAX, max=_DAMAGE_MAX, help="The attack's number, with its own text."),
    ],
    ruleset: RulesetOption = "standard",
    attacker: Annotated[
        list[int] | None, typer.Option(metavar="N", help="What an effect on the attacker adds. Repeat for each.")
    ] = None,
    weakness: Annotated[
        str | None, typer.Option(metavar="x2|+N", help="The Weakness as printed, or `ruleset` for the ruleset's own.")
    ] = None,
    resistance: Annotated[
        str | None, typer.Option(metavar="-N", help="The Resistance as printed, or `ruleset` for the ruleset's own.")
    ] = None,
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
