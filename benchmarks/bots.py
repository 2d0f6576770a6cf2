"""How far the bots' play is from people's: in the pace of a match, and in the matchups of a real season.

    python benchmarks/bots.py LOGS SEASON [--bot BOT]... [--matches 100] [--duels 0] [--json]

LOGS is a folder of Live logs, and SEASON one of events with their lists. The typical lists of the season's eight
commonest decks meet each other, `--matches` times a pair, with seats swapped. A matchup's error is the distance of its
simulated win rate from the real one, in points. A flat 50% is the score to beat.

`--duels` plays so many seeds of the built-in decks twice against the sensible bot: once by `--bot`, and once by the
sensible bot in its place. The gain is the difference in wins, in points.
"""

import argparse
import json
import tempfile
import time
from itertools import combinations
from math import pi, sqrt
from statistics import correlation, fmean, stdev

from dashboard.stats.metagame import archetypes
from eventstore import events as e
from replay import Library
from replay.files.walking import walk
from replay.importing import import_files
from replay.play import play_match, standard_decks
from replay.regress.field import metagame_field
from replay.tournament import import_tournament

DECKS = 8
FIRST_DUEL = 10_000  # The searching bot's settings were chosen on lower seeds.
PLAYED_OUT = {"prizes", "no_pokemon", "deck_out"}


def pace(events):
    """A match's first turn with an attack, its turns, and its Prizes a turn. Both players' turns count."""
    turns = prizes = first_attack = 0
    for event in events:
        turns += isinstance(event, e.TurnStarted)
        prizes += event.count if isinstance(event, e.PrizesTaken) else 0
        first_attack = first_attack or turns * isinstance(event, e.AttackUsed)
    return {"first_attack_turn": first_attack or None, "turns": turns, "prizes_a_turn": prizes / turns}


def is_played_out(events):
    """Bots never concede, so only such logs can be compared with theirs."""
    return any(isinstance(event, e.MatchEnded) and PLAYED_OUT & set(event.reasons) for event in events)


def means(paces, whose):
    return {f"{whose}_{key}": round(fmean(each[key] for each in paces if each[key] is not None), 2) for key in paces[0]}


def win_rate(first, second, bot, matches, paces):
    wins = []
    for seed in range(matches):
        events = play_match(seed, decks=(second, first) if seed % 2 else (first, second), bots=(bot, bot))
        paces.append(pace(events))
        if events[-1].winner is not None:
            wins.append(events[-1].winner == seed % 2)
    return fmean(wins)


def against_season(bot, field, season, matches):
    bots, real, simulated, played = [], [], [], []
    began = time.process_time()
    for first, second in combinations(field.decks, 2):
        wins, losses, _ = season[first.name].matchups.get(second.name, (0, 0, 0))
        if wins + losses:
            real.append(wins / (wins + losses))
            played.append(wins + losses)
            simulated.append(win_rate(first, second, bot, matches, bots))
    return {
        "bot_matches": len(bots),
        "milliseconds_a_match": round(1000 * (time.process_time() - began) / len(bots)),
        **means(bots, "bots"),
        "matchups": len(real),
        "real_matches": sum(played),
        "flat_error": round(100 * fmean(abs(rate - 0.5) for rate in real), 1),
        "bots_error": round(100 * fmean(abs(a - b) for a, b in zip(real, simulated, strict=True)), 1),
        # What bots with the true win rates would score, from the luck in both sets of matches.
        "luck_error": round(100 * fmean(sqrt((1 / n + 1 / matches) / (2 * pi)) for n in played), 1),
        "correlation": round(
            correlation([*real, *(1 - r for r in real)], [*simulated, *(1 - r for r in simulated)]), 2
        ),
    }


def duels(bot, count):
    decks, gains, seconds = list(standard_decks().values()), [], [0.0, 0.0]
    for seed in range(FIRST_DUEL, FIRST_DUEL + count):
        won = []
        for place, player in enumerate(("sensible", bot)):
            began = time.process_time()
            events = play_match(seed, decks=decks, bots=("sensible", player) if seed % 2 else (player, "sensible"))
            seconds[place] += time.process_time() - began
            won.append(events[-1].winner == seed % 2)
        gains.append(won[1] - won[0])
    return {
        "gain": round(100 * fmean(gains), 1),
        "gain_margin": round(196 * stdev(gains) / sqrt(count), 1),
        "duel_time_ratio": round(seconds[1] / seconds[0], 1),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("logs")
    parser.add_argument("season")
    parser.add_argument("--bot", action="append", help="sensible by default. Repeat for more.")
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--duels", type=int, default=0)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, Library(home) as library:
        list(import_files(library, walk([options.logs])))
        import_tournament(library, walk([options.season]))
        logs = (library.load(entry.id).events for entry in library.entries() if library.counts(entry))
        people = [pace(events) for events in logs if is_played_out(events)]
        season = {each.name: each for each in archetypes(library)}
    field = metagame_field(((name, each.share, each.cards) for name, each in season.items()), most=DECKS)
    for bot in options.bot or ["sensible"]:
        figures = {"bot": bot, "logs": len(people), **means(people, "people")}
        figures |= against_season(bot, field, season, options.matches)
        figures |= duels(bot, options.duels) if options.duels and bot != "sensible" else {}
        lines = (f"{name.replace('_', ' ')}: {figure}" for name, figure in figures.items())
        print(json.dumps(figures) if options.json else "\n".join(lines), flush=True)


if __name__ == "__main__":
    main()
