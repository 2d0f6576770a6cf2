"""Settled acts to events.

The `transcriber` writes each act into a `transcript`, which folds every event as it goes. `proofs` names hidden cards,
`hp_keeper` keeps each Pokémon's HP, and `credit` says who made a Knock Out.
"""
