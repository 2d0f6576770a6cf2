"""The importer against a known truth: simulated matches, written as battle logs from one side and imported again.

    python benchmarks/round_trip.py [--matches 500] [--ruleset R] [--cards FILE]

Boards are compared at the start of each turn and at the end. Copies that look alike are interchangeable.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from eventstore.events import LineContradicted, LineUnread, MatchEnded, TurnStarted
from replay import Match, cards
from replay.board import ZONES, names
from replay.cards.catalogue import fill
from replay.fold import apply, start
from replay.live.parse import parse_logs
from replay.live.rebuild import rebuild
from replay.live.write import write_log
from replay.play import play_match, printings
from replay.rules import load_ruleset


def turn_starts(events):
    board = start(events[0])
    for event in events[1:]:
        apply(board, event)
        if isinstance(event, TurnStarted | MatchEnded):
            yield board


def look(side, pokemon):
    cards = tuple(names(pokemon.under)), tuple(sorted(names(pokemon.attached)))
    return pokemon is side.active, pokemon.name, pokemon.damage, cards, pokemon.conditions


def round_trip(seed, ruleset, catalogue):
    """Count what one match gives. `wrong` is the Pokémon that are marked certain and are not as they truly were."""
    truth = play_match(seed, ruleset)
    imported = rebuild(parse_logs(write_log(Match(truth), seed % 2))[0], catalogue, load_ruleset(ruleset))
    tally = Counter(troubled=any(isinstance(event, LineUnread | LineContradicted) for event in imported))
    for true_board, board in zip(turn_starts(truth), turn_starts(imported), strict=True):
        same_pokemon = same_piles = True
        for side in board.sides:
            true_side = true_board.side(side.player)
            true_looks = Counter(look(true_side, pokemon) for pokemon in true_side.in_play)
            certain = Counter(look(side, pokemon) for pokemon in side.in_play if pokemon.certain)
            tally.update(pokemon=len(side.in_play), certain=certain.total(), wrong=(certain - true_looks).total())
            same_pokemon &= Counter(look(side, pokemon) for pokemon in side.in_play) == true_looks
            same_piles &= all(side.pile(zone).count == true_side.pile(zone).count for zone in ZONES)
        tally.update(boards=1, same_pokemon=same_pokemon, exact=same_pokemon and same_piles)
    return tally


def report(title, matches, ruleset, catalogue):
    tallies = [round_trip(seed, ruleset, catalogue) for seed in range(matches)]
    total = sum(tallies, Counter())
    print(
        f"{title}: {total['exact'] / total['boards']:.1%} of {total['boards']:,} boards exact "
        f"({total['same_pokemon'] / total['boards']:.1%} in their Pokémon), "
        f"{total['certain'] / total['pokemon']:.1%} of Pokémon certain, {total['wrong']} of those wrong"
    )
    for fault in ("wrong", "troubled"):
        if seeds := [seed for seed, tally in enumerate(tallies) if tally[fault]]:
            print(f"  {fault}: {len(seeds)} matches, such as seeds {seeds[:12]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--matches", type=int, default=500)
    parser.add_argument("--ruleset", default="standard")
    parser.add_argument("--cards", type=Path, help="a file of real cards, to import with as well")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        catalogues = {"with the cards' facts": fill(Path(folder, "pool"), printings())}
        catalogues["with no catalogue"] = cards.Catalogue.empty()
        if arguments.cards:
            catalogues["with the real cards' facts"] = cards.load(Path(folder, "real"), arguments.cards)
        for title, catalogue in catalogues.items():
            report(title, arguments.matches, arguments.ruleset, catalogue)


if __name__ == "__main__":
    main()
