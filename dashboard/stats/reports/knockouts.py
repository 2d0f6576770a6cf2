"""Reports on Knock Outs. One is `made` if the opponent lost the Pokémon, and `suffered` if the player did."""

from functools import partial

from dashboard.stats.report import Mean, Rate, Report, Value, count, share

_report = partial(Report, topic="Knock Outs")


def both_ways(table: str, own: str, other: str) -> str:
    """A table's rows, once for each of the two players who is in scope, with that player's `side`."""
    return f"""(
        SELECT *, '{own}' AS direction FROM {table} WHERE in_scope(side) UNION ALL
        SELECT * REPLACE (xor(t.side, 1) AS side), '{other}' FROM {table} t WHERE in_scope(xor(t.side, 1))
    )"""


_KNOCKOUTS = both_ways("knockouts", "suffered", "made")
_MADE, _SUFFERED = count("made", "direction = 'made'"), count("suffered", "direction = 'suffered'")

# The player's own Pokémon: the one that fell, or the one that did it.
OWN_POKEMON = f"""
    SELECT side, step, direction, prizes, if(direction = 'made', attacker, identity) AS pokemon FROM {_KNOCKOUTS}
    WHERE direction = 'suffered' OR (attacker IS NOT NULL AND NOT own_doing)"""


def _split(name: str, title: str, about: str, column: str, value: str, where: str, order: str = "") -> Report:
    """A report of how the Knock Outs made, and those suffered, divide up."""
    cases = f"SELECT side, step, direction, {value} AS {column} FROM {_KNOCKOUTS} WHERE {where}"
    figures = (share("knockouts", within="direction"),)
    return _report(name, title=title, about=about, cases=cases, by=("direction", column), figures=figures, order=order)


REPORTS = (
    _report(
        "knockouts",
        title="Knock Outs made and suffered, by Pokémon",
        about="For each of the player's Pokémon, the Knock Outs credited to it and the times that it fell.",
        cases=OWN_POKEMON,
        by=("pokemon",),
        figures=(_MADE, _SUFFERED),
        order="made + suffered DESC",
    ),
    _report(
        "ko-attacks",
        title="Knock Outs made and suffered, by attack",
        about="The attacks and effects that knocked out the opponent's Pokémon, and the player's.",
        cases=f"SELECT * FROM {_KNOCKOUTS} WHERE attack NOT NULL AND NOT own_doing",
        by=("attacker", "attack"),
        figures=(_MADE, _SUFFERED),
        order="made + suffered DESC",
    ),
    _report(
        "ko-turns",
        title="Knock Outs made and suffered, by turn",
        about="Turns count both players' turns from 1.",
        cases=f"SELECT side, step, direction, turn FROM {_KNOCKOUTS} WHERE turn NOT NULL",
        by=("turn",),
        figures=(_MADE, _SUFFERED),
    ),
    _report(
        "ko-pairs",
        title="Who knocks out whom",
        about="Each attacker, attack and fallen Pokémon, with the mean turn of the Knock Out.",
        cases=f"""SELECT side, step, direction, attacker, attack, identity AS pokemon, turn FROM {_KNOCKOUTS}
            WHERE attacker NOT NULL AND NOT own_doing""",
        by=("direction", "attacker", "attack", "pokemon"),
        figures=(count("knockouts"), Mean("mean_turn", "turn")),
        order="knockouts DESC",
        weight="knockouts",
    ),
    _split(
        "ko-hits",
        "Knock Outs in one hit, or in several",
        "How many attacks or effects its damage came from. Uncertain Pokémon are left out.",
        "took",
        "CASE hits WHEN 1 THEN '1 hit' WHEN 2 THEN '2 hits' ELSE '3 or more' END",
        "certain AND hits NOT NULL",
    ),
    _split(
        "ko-spots",
        "Knock Outs in the Active Spot and on the Bench",
        "Where the Pokémon was when it fell.",
        "place",
        "spot",
        "spot NOT NULL",
    ),
    _split(
        "ko-causes",
        "What finished the Pokémon",
        "Damage from an attack, damage counters, a Special Condition, or an effect that needs no damage.",
        "cause",
        "how",
        "how NOT NULL",
    ),
    _split(
        "overkill",
        "Damage to spare in a Knock Out",
        "The Pokémon's damage less its HP, in bands. It needs the HP, and leaves out uncertain Pokémon.",
        "spare",
        """CASE WHEN overkill = 0 THEN '0' WHEN overkill <= 20 THEN '10-20' WHEN overkill <= 50 THEN '30-50'
            WHEN overkill <= 100 THEN '60-100' ELSE 'over 100' END""",
        "certain AND overkill NOT NULL",
    ),
    _report(
        "near-misses",
        title="Attacks that fell 10 or 20 damage short",
        about="The target lived through the turn on 20 HP or less. Uncertain Pokémon are left out.",
        cases=f"""WITH misses AS MATERIALIZED (
                SELECT side, step, attacker, attack, target, hp_left FROM hits
                WHERE hp_left BETWEEN 1 AND 20 AND certain AND survived AND damage > 0
            ) FROM {both_ways("misses", "made", "suffered")}""",
        by=("direction", "attacker", "attack", "target"),
        figures=(count("near_misses"), Value("closest", "min(hp_left)")),
        order="near_misses DESC",
    ),
    _report(
        "ko-deciders",
        title="Knock Outs that Weakness or a Tool decided, and that Resistance prevented",
        about="Of the hits that a stage of the damage changed, those that would have gone the other way without it.",
        cases=f"SELECT * FROM {both_ways('modifiers', 'made', 'suffered')} WHERE decisive NOT NULL",
        by=("direction", "stage"),
        figures=(Rate("share", count("decided", "decisive"), count("hits")),),
    ),
)
