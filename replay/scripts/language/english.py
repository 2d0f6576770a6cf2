"""Small pieces of English for the words that describe themselves."""

import re

OPPONENTS = "your opponent's"
OWNERS = "its owner's"

_PERSONS = re.compile(r"\b(your opponent's|your opponent|your|you)\b")


def with_article(noun: str) -> str:
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def whose(theirs: bool) -> str:
    return OPPONENTS if theirs else "your"


def in_third_person(words: str, other: str, others: str) -> str:
    """Words for "you" made into words for "them", whose opponent is then `other`, or as an owner, `others`."""
    persons = {OPPONENTS: others, "your opponent": other, "your": "their", "you": "they"}
    return _PERSONS.sub(lambda found: persons[found[0]], words)
