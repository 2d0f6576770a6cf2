"""Fit the win chance on real logs, and score it on matches that it was not fitted on.

    python benchmarks/chances.py LOGS... [--write] [--json]

Each match is scored by weights that were fitted on all the others. So is the Prize count alone, which is the same
regression on the lead in Prizes and whose turn it is. `--write` replaces the shipped weights with a fit on every match.
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

from replay import Library
from replay.chances import turn_chances
from replay.chances.model import WEIGHTS_FILE, features, weights
from replay.files import walk
from replay.importing import import_files

# The turns of one match share its result, so a hundred matches say little, and weights are held near zero.
PENALTY = 40.0
# That Prizes matter is in no doubt.
PRIZES_PENALTY = 5.0
BANDS = (0, 0.2, 0.35, 0.5, 0.65, 0.8, 1)


def fit(inputs, won, penalties):
    """Ridge logistic regression by Newton's method. Penalties apply as if each input had a mean square of 1."""
    ridge, fitted = np.diag(penalties * (inputs**2).mean(axis=0) + 1e-9), np.zeros(inputs.shape[1])
    for _ in range(10):
        chance = predict(inputs, fitted)
        curvature = (inputs.T * (chance * (1 - chance))) @ inputs + ridge
        fitted -= np.linalg.solve(curvature, inputs.T @ (chance - won) + ridge @ fitted)
    return fitted


def predict(inputs, fitted):
    return 1 / (1 + np.exp(-inputs @ fitted))


def held_out(inputs, won, penalties, groups):
    """Each turn's chance, from a fit that saw nothing of its group."""
    chances = np.zeros(len(won))
    for group in np.unique(groups):
        out = groups == group
        chances[out] = predict(inputs[out], fit(inputs[~out], won[~out], penalties))
    return chances


def read_turns(paths):
    """Each turn of each decided match: its features, the lead in Prizes, who won, the match, and whose log it is."""
    with tempfile.TemporaryDirectory() as home, Library(home) as library:
        list(import_files(library, walk(paths)))
        for entry in sorted(filter(library.counts, library.entries()), key=lambda entry: entry.id):
            if entry.summary.winner is not None:
                for turn in turn_chances(library.load(entry.id)):
                    mover, waiter = turn.counts[turn.seat], turn.counts[1 - turn.seat]
                    won, author = entry.summary.winner == turn.seat, entry.summary.players[entry.me or 0]
                    yield features(mover, waiter), waiter.prizes - mover.prizes, won, entry.id, author


def gain_interval(gains, matches):
    """The 95% interval of the mean gain, drawing whole matches again."""
    _, match = np.unique(matches, return_inverse=True)
    totals, turns = np.bincount(match, gains), np.bincount(match)
    draws = np.random.default_rng(0).integers(len(turns), size=(4000, len(turns)))
    return np.percentile(totals[draws].sum(axis=1) / turns[draws].sum(axis=1), [2.5, 97.5]).round(3).tolist()


def calibration(chances, won):
    band = np.digitize(chances, BANDS[1:-1])
    return {
        f"{BANDS[at]:.0%} to {BANDS[at + 1]:.0%}": {
            "turns": int((band == at).sum()),
            "said": round(float(chances[band == at].mean()), 2),
            "won": round(float(won[band == at].mean()), 2),
        }
        for at in np.unique(band)
    }


def measure(turns):
    """The weights that fit all the turns, and the scores."""
    rows, leads, won, matches, authors = map(np.array, zip(*turns, strict=True))
    names, inputs = list(rows[0]), np.array([list(row.values()) for row in rows])
    penalties = np.array([PRIZES_PENALTY if name == "prizes" else PENALTY for name in names])
    alone = np.column_stack([leads, np.ones(len(leads))]), won, np.full(2, PRIZES_PENALTY)
    model, prizes = held_out(inputs, won, penalties, matches), held_out(*alone, matches)
    forecasts = {
        "brier": model,
        "brier_prizes_alone": prizes,
        "brier_shipped_weights": predict(inputs, np.array([weights()[name] for name in names])),
    }
    # One player's logs may be much of the set, and so flatter a model that has learnt their decks.
    commonest = authors == Counter(authors).most_common(1)[0][0]
    if not commonest.all():
        forecasts["brier_on_other_players"] = held_out(inputs, won, penalties, commonest)
        forecasts["brier_on_other_players_prizes_alone"] = held_out(*alone, commonest)
    return dict(zip(names, fit(inputs, won, penalties), strict=True)), {
        "matches": len(set(matches)),
        "turns": len(won),
        **{name: round(((chances - won) ** 2).mean(), 4) for name, chances in forecasts.items()},
        "gain_interval": gain_interval((prizes - won) ** 2 - (model - won) ** 2, matches),
        **calibration(model, won),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("logs", type=Path, nargs="+", help="folders of real logs")
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    fitted, figures = measure(read_turns(options.logs))
    if options.write:
        heading = f"# Fitted by `benchmarks/chances.py --write` on {figures['matches']} real matches. In log-odds.\n"
        lines = (f"{name} = {weight:.3f}\n" for name, weight in fitted.items())
        WEIGHTS_FILE.write_text(heading + "".join(lines), encoding="utf-8")
    lines = (f"{name.replace('_', ' ')}: {figure}" for name, figure in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
