"""The errors that a user can cause or meet. Each message names the cause."""


class PrizelogError(Exception):
    """The base of every error that is not a bug in prizelog."""


class InputError(PrizelogError):
    """A file, an event or an argument is not acceptable. Nothing was stored."""


class StoreError(PrizelogError):
    """The store cannot be opened, read or written."""


class VersionConflictError(StoreError):
    """Someone else appended to the stream first."""


class DamagedStreamError(StoreError):
    """A stream's stored bytes are not what was appended."""


class DamagedFileError(StoreError):
    """SQLite cannot make sense of a part of the store's file."""
