"""Converts battle logs from Pokémon TCG Live to events, and back.

parse/      reads text into `statements`, using each language's `wording` table in `languages/`
rebuild/    turns statements into events, working out what the log leaves unsaid
write/      writes events as the text of a log
autosaver   reads the date, deck and format that a log-saving mod stores beside a log
"""
