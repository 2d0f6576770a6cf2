"""Backing a home up, and restoring or merging a backup. Both work while the home is in use."""

from replay.backups.files import BackedUp, Restored, back_up, restore_backup

__all__ = ["BackedUp", "Restored", "back_up", "restore_backup"]
