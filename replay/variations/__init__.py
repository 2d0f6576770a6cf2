"""Lets a user play on from any step of a match, or from a position. Start at `playing.play_on`.

dealing  decides what the cards that nobody saw are
playing  replays the user's moves so far on the engine, up to the next question
hints    suggests a move, from the solver or else from the bot
menu     describes each option and card in words
"""
