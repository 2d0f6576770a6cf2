"""Users' files, however they were saved. `walk` turns the paths and uploads that a user gives into `InputFile`s.

Their bytes are then read as `text`, as `documents` (JSON, TOML, XML) or as `sheets`.
"""

from replay.files.input_file import FILE_BYTES_MAX, InputFile, Upload, read_bytes
from replay.files.walking import walk

__all__ = ["FILE_BYTES_MAX", "InputFile", "Upload", "read_bytes", "walk"]
