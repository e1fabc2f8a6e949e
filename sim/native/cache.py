"""The cache folder, in which compiled kernels are kept."""

import contextlib
import os
import tempfile
import time
from functools import cache
from pathlib import Path

import platformdirs

from dominolab.sim.inputs.paths import user_path

KEPT_UNUSED_SECONDS = 30 * 24 * 3600
_OUR_FILES = f"kernels-*/{'[0-9a-f]' * 24}.nbc"


def cache_root() -> Path | None:
    """A writable folder for files that Dominolab can regenerate, or None if there is none."""
    preferred = user_path(os.environ.get("DOMINOLAB_CACHE", "").strip() or platformdirs.user_cache_dir("dominolab"))
    with contextlib.suppress(OSError):
        return _writable(preferred.absolute())
    with contextlib.suppress(OSError):
        return _writable(_private_temporary_folder())
    return None


def _writable(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()
    return folder


def _private_temporary_folder() -> Path:
    # The cache holds machine code, so a folder that someone else could have filled will not do.
    user = os.getuid() if hasattr(os, "getuid") else 0
    root = Path(tempfile.gettempdir()) / f"dominolab-{user}"
    root.mkdir(mode=0o700, exist_ok=True)
    status = root.lstat()
    if hasattr(os, "getuid") and (status.st_uid != user or status.st_mode & 0o077):
        raise PermissionError(root)
    return root


@cache  # once in a process is enough
def remove_unused_kernels(root: Path) -> None:
    """Delete the kernels not loaded for a long time. Loading touches a file, so these are mostly of outdated code."""
    for path in root.glob(_OUR_FILES):
        with contextlib.suppress(OSError):
            if time.time() - path.stat().st_mtime > KEPT_UNUSED_SECONDS:
                path.unlink()
