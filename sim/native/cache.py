"""Where compiled kernels are kept.

Numba checks only the file that holds a cached function, so it would go on playing the old rules after an edit to
a callee. The folder is therefore named by a hash of every kernel source.
"""

import contextlib
import hashlib
import os
import shutil
import tempfile
import time
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from dominolab.sim.inputs.paths import user_path

KERNEL_PACKAGES = ("dominolab.sim", "dominolab.strategies")
FOLDERS_KEPT = 4
IN_USE_SECONDS = 24 * 3600
_OUR_FOLDERS = f"kernels-{'[0-9a-f]' * 16}-*"


@cache
def code_fingerprint() -> str:
    """A hash of all the code that decides how a game goes."""
    digest = hashlib.sha256()
    for package in KERNEL_PACKAGES:
        spec = find_spec(package)
        assert spec and spec.origin
        root = Path(spec.origin).parent
        for name in sorted(path.relative_to(root).as_posix() for path in root.rglob("*.py")):
            digest.update(name.encode() + b"\0" + (root / name).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def cache_folder(compiler: str) -> Path | None:
    """A writable folder for this code as built by this compiler, or None if there is none."""
    name = f"kernels-{code_fingerprint()}-{compiler}"
    preferred = user_path(os.environ.get("DOMINOLAB_CACHE", "").strip() or platformdirs.user_cache_dir("dominolab"))
    with contextlib.suppress(OSError):
        return _claim(preferred.absolute() / name)
    with contextlib.suppress(OSError):
        return _claim(_private_temporary_folder() / name)
    return None


def _claim(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()
    folder.touch()
    _prune(folder.parent)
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


def _prune(root: Path) -> None:
    with contextlib.suppress(OSError):
        newest_first = sorted(((path.stat().st_mtime, path) for path in root.glob(_OUR_FOLDERS)), reverse=True)
        for used, folder in newest_first[FOLDERS_KEPT:]:
            if time.time() - used > IN_USE_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)
