"""Print a random sample of Standard's cards for review: each real text, and under it its script's own description.

    python -m benchmarks.script_sample ../shared/cards/cards.jsonl.gz ../shared/cards/newest.jsonl --seed 1

A wording that several of the cards share is printed once.
"""

import argparse
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from replay.cards.card_file import read_cards
from replay.cards.shipped import DistinctCard
from replay.cards.shipped.wording import wordings
from replay.scripts.pool import all_cards, label_of
from replay.scripts.sets import scripts


def real_texts(files: Iterable[Path]) -> dict[str, str]:
    """The text of each wording, by its fingerprint."""
    found: dict[str, str] = {}
    for printing, _ in (card for file in files for card in read_cards(file)):
        texts = {"": printing.text} | {move.identity: move.text for _, move in printing.moves()}
        found |= {mark: texts[name] for name, mark in wordings(printing).items()}
    return found


def comparisons(cards: Iterable[DistinctCard], texts: dict[str, str]) -> Iterator[str]:
    seen = set()
    for card in cards:
        damage = {attack.identity: attack.damage for attack in card.facts.attacks}
        for name, mark in card.wordings.items():
            if mark not in seen:
                seen.add(mark)
                yield f"{mark} {label_of(card.facts)}: {name or card.facts.kind} {damage.get(name, '(no attack)')}"
                yield f"  {' '.join(texts.get(mark, '').split())}"
                yield f"  = {scripts()[mark].text_on(card.facts.kind)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="card files, as `prizelog cards load` takes them")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cards", type=int, default=400)
    given = parser.parse_args()
    standard = [distinct for distinct, _ in all_cards("HIJ")]
    sample = Random(given.seed).sample(standard, given.cards)
    print(*comparisons(sample, real_texts(given.files)), sep="\n")
    marks = {mark for card in sample for mark in card.wordings.values()}
    print(f"{len(marks)} wordings on {len(sample)} of {len(standard)} cards")


if __name__ == "__main__":
    main()
