"""Playing on from any step of a match, or from a position. Start at `playing.play_on`.

dealing    giving faces to the cards that nobody saw
playing    an attempt: the moves so far, played by the engine up to the next question
hints      what the solver, or else the bot, would answer to that question
menu       the words for what a person may choose
"""
