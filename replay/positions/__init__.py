"""Reads and writes positions: a moment of a match, as a TOML file.

Start at `reading.read_position` and `writing.write_position`.

layout     the file's keys
lasting    how a file names an effect that is still at work
checking   refuses a position that cannot exist, and says why
opening    makes the first events of a match that starts from a position
"""
