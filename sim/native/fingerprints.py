"""Hashes of Dominolab's own source.

Numba checks only the file that holds a cached function, so it would go on playing the old rules after an edit to a
callee. A kernel is therefore known by the source of every module that its own module imports, however indirectly.
Only imports at the top of a file count: compiled code reaches its callees and constants as globals.
"""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

KERNEL_PACKAGES = ("dominolab.sim", "dominolab.strategies")
# The project imports its own modules only in this form. Parsing the files instead would double a short run's time.
_IMPORT = re.compile(r"^from (dominolab[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@cache
def _files() -> dict[str, Path]:
    """The file of each module that may hold compiled code."""
    files = {}
    for package in KERNEL_PACKAGES:
        spec = find_spec(package)
        assert spec and spec.origin
        root = Path(spec.origin).parent
        for path in root.rglob("*.py"):
            module = ".".join([package, *path.relative_to(root).with_suffix("").parts])
            files[module.removesuffix(".__init__")] = path
    return files


@cache
def _source(module: str) -> str:
    return _files()[module].read_text("utf-8")


@cache
def _imported_by(module: str) -> set[str]:
    found = set()
    for origin, names in _IMPORT.findall(_source(module)):
        found.add(origin)
        found.update(f"{origin}.{name}" for name in re.findall(r"\w+", names))
    return found & _files().keys()


def _hash_of(modules: Iterable[str]) -> str:
    digest = hashlib.sha256()
    for module in sorted(modules):
        digest.update(f"{module}\0{_source(module)}".encode())
    return digest.hexdigest()[:16]


def is_fingerprinted(module: str) -> bool:
    return module in _files()


@cache
def code_fingerprint() -> str:
    """A hash of all the code that decides how a game goes."""
    return _hash_of(_files())


@cache
def fingerprint_of(*modules: str) -> str:
    """A hash of `modules` and all that they import. If any is outside KERNEL_PACKAGES, it is `code_fingerprint()`."""
    if not _files().keys() >= set(modules):
        return code_fingerprint()
    reached = set(modules)
    waiting = list(modules)
    while waiting:
        new = _imported_by(waiting.pop()) - reached
        reached |= new
        waiting += new
    return _hash_of(reached)
