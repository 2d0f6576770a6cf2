"""What each card does. A script is one card text, written in the small language of `language`.

Start there, and at `pool.find_card`. The scripts are in `sets`, each under the set that first printed its text.
A script holds a fingerprint of that text, so reprints share it.
`building` joins a card's facts and scripts for the engine.
"""
