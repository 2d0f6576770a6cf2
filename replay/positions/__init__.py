"""A moment of a match as a TOML file. Start at `reading.read_position` and `writing.write_position`.

layout     the file's keys
lasting    effects that last, as a file names them
checking   why a position cannot exist
opening    the events with which a match starts from one
"""
