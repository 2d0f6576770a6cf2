"""What each card does. Start at `language`, whose words the modules of `sets` are written in, and at `pool.find_card`.

A script belongs to a wording, and holds its fingerprint, so every card with that wording shares it. It stands in the
module of the set that first had the wording. `building` makes a card for the engine from its facts and its scripts.
"""
