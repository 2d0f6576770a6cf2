"""A user's card scripts are files in their home, which a backup carries beside the store's own tables."""

import hashlib
from pathlib import Path

from eventstore.backup import enclose, enclosed
from eventstore.errors import StoreError
from replay.home.library import STORE_FILE
from replay.scripts.home_cards import FOLDER, is_script_file, script_files

_SET_ASIDE = "restored"  # A folder within that of the scripts, from which none is used.


def _scripts_of(home: Path) -> dict[str, bytes]:
    try:
        return {file.name: file.read_bytes() for file in script_files(home) if file.is_file()}
    except OSError as error:
        raise StoreError(f"The card script {error.filename} cannot be read: {error.strerror}.") from error


def back_up_scripts(home: Path, backup: Path) -> None:
    enclose(backup, _scripts_of(home))


def restore_scripts(home: Path, source: Path) -> list[str]:
    """Bring over the scripts of a backup, or of another home's store, and return what the user should know.

    A home that has other scripts keeps playing by those, since two scripts for one text would be refused.
    """
    theirs = _scripts_of(source.parent) if source.name == STORE_FILE else enclosed(source)
    own = _scripts_of(home)
    aside = not own.items() <= theirs.items()
    folder, written = home / FOLDER / _SET_ASIDE if aside else home / FOLDER, []
    for name, content in theirs.items():
        file = folder / (f"{hashlib.sha256(content).hexdigest()[:8]}-{name}" if aside else name)
        if Path(name).name == name and is_script_file(Path(name)) and content not in own.values() and not file.exists():
            try:
                folder.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
            except OSError as error:
                raise StoreError(f"The card script {file} cannot be written: {error.strerror}.") from error
            written.append(file.name)
    advice = " This home has scripts of its own, so these are not used until you move them up a folder." * aside
    return [f"Put the card scripts {', '.join(written)} in {folder}.{advice}"] if written else []
