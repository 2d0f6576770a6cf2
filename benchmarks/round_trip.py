"""The importer against a known truth: simulated matches, written as battle logs from one side and imported again.

    python benchmarks/round_trip.py [--matches 500] [--ruleset R] [--real | --decks FOLDER]

The matches are between the practice decks, the built-in Standard decks (`--real`), or the decklists in a folder.

Boards are compared at the start of each turn and at the end. Copies that look alike are interchangeable.

A miss is undecidable if the importer's version of the match is as good an answer as the truth: it prints the same
lines, turn for turn, and the referee finds nothing in it. That is judged only with the cards' true facts.
"""

import argparse
import re
import tempfile
from collections import Counter
from pathlib import Path

from eventstore.events import DoubtsChanged, LineContradicted, LineUnread, MatchEnded, TurnStarted
from replay import Match, cards
from replay.boards.board import ZONES, names
from replay.boards.fold import apply, start
from replay.cards.catalogue import fill
from replay.live.parse import parse_logs
from replay.live.rebuild import rebuild
from replay.live.write import write_log
from replay.play import load_decks, play_match, printings, standard_decks
from replay.rules import judge, load_ruleset


def turn_starts(events):
    board = start(events[0])
    for event in events[1:]:
        apply(board, event)
        if isinstance(event, TurnStarted | MatchEnded):
            yield board


def look(side, pokemon):
    cards = tuple(names(pokemon.under)), tuple(sorted(names(pokemon.attached)))
    return pokemon is side.active, pokemon.name, pokemon.damage, cards, pokemon.conditions


def turns_printed(log):
    """Each turn's lines and listed cards. Within a turn, a log's order is not always that of the events."""
    return [sorted(re.split(r"\n +• |\n|, ", turn)) for turn in log.split("\nTurn # ")]


def is_a_twin(imported, log, seat):
    """The doubts are taken out, since the referee would excuse an uncertain Pokémon."""
    match = Match([event for event in imported if not isinstance(event, DoubtsChanged)])
    return not judge(match).findings and turns_printed(write_log(match, seat)) == turns_printed(log)


def round_trip(seed, ruleset, catalogue, decks=()):
    """Count what one match gives. `wrong` is the Pokémon that are marked certain and are not as they truly were."""
    truth, seat = play_match(seed, ruleset, decks), seed % 2
    log = write_log(Match(truth), seat)
    imported = rebuild(parse_logs(log)[0], catalogue, load_ruleset(ruleset))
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
        tally.update(settled=all(pokemon.certain for side in board.sides for pokemon in side.in_play))
    if (missed := tally["boards"] - tally["exact"]) and is_a_twin(imported, log, seat):
        tally["undecidable"] = missed
    return tally


def report(title, matches, ruleset, catalogue, decks=(), *, true_facts=False):
    tallies = [round_trip(seed, ruleset, catalogue, decks) for seed in range(matches)]
    total = sum(tallies, Counter())
    print(
        f"{title}: {total['exact'] / total['boards']:.1%} of {total['boards']:,} boards exact "
        f"({total['same_pokemon'] / total['boards']:.1%} in their Pokémon), "
        f"{total['certain'] / total['pokemon']:.1%} of Pokémon certain, {total['wrong']} of those wrong"
    )
    print(f"  {total['settled'] / total['boards']:.1%} of boards have no uncertain Pokémon")
    if true_facts and (missed := total["boards"] - total["exact"]):
        print(f"  {total['undecidable']:,} of the {missed:,} misses are undecidable")
    for fault in ("wrong", "troubled"):
        if seeds := [seed for seed, tally in enumerate(tallies) if tally[fault]]:
            print(f"  {fault}: {len(seeds)} matches, such as seeds {seeds[:12]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--matches", type=int, default=500)
    parser.add_argument("--ruleset", default="standard")
    parser.add_argument("--real", action="store_true", help="play the built-in Standard decks")
    parser.add_argument("--decks", type=Path, help="play the decklists in this folder")
    arguments = parser.parse_args()
    run = arguments.matches, arguments.ruleset
    if arguments.real or arguments.decks:
        files = sorted(arguments.decks.glob("*.txt")) if arguments.decks else []
        decks = [deck for file in files for deck in load_decks(file)] or list(standard_decks().values())
        report(
            f"{len(decks)} real decks, with the shipped cards", *run, cards.Catalogue.shipped(), decks, true_facts=True
        )
        return
    with tempfile.TemporaryDirectory() as folder:
        report("with the cards' facts", *run, fill(Path(folder, "pool"), printings()), true_facts=True)
        report("with no catalogue", *run, cards.Catalogue.empty())


if __name__ == "__main__":
    main()
