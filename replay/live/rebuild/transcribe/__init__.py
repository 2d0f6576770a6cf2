"""Writes the events of a match, once every act's piles and Pokémon are decided.

Start at `transcriber`, which adds each act's events to a `transcript` that replays them as a check. `proofs` names
hidden cards from later lines, `hp_keeper` tracks maximum HP, and `credit` says which card made a Knock Out.
"""
