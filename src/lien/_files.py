"""Replace a file in one step, so that no reader and no crash ever sees half of it."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield an empty file beside `path`. It takes the place and mode of `path` only on success."""
    if os.path.exists(path) and not os.path.isfile(path):
        # A device or a pipe, such as /dev/null, must be written to and never replaced.
        yield Path(path)
        return
    # A symlink stays one: the file that it names is replaced.
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".lien-{os.urandom(8).hex()}.tmp")
    try:
        # The new content of a private file is never readable by others, even for a moment.
        temporary.touch(0o600 if target.exists() else 0o666, exist_ok=False)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    try:
        yield temporary
        with temporary.open("rb+") as file:
            os.fsync(file.fileno())
        if target.exists():
            # Only a privileged user may give a file away, and Windows has no such owners.
            with suppress(OSError, AttributeError):
                os.chown(temporary, target.stat().st_uid, target.stat().st_gid)
            shutil.copymode(target, temporary)
        os.replace(temporary, target)
    finally:
        temporary.unlink(missing_ok=True)
