"""Putting a page and its files on disk, in place of an earlier run's and of nothing else."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dominolab.analyses.storage.ownership import Guard, IsOurs, checksum, encoded
from dominolab.analyses.storage.writing import write_atomically
from dominolab.reports.chapter import Chapter
from dominolab.reports.places import BEST_RULES_NAME, beside
from dominolab.reports.seals import BEST_RULES, PAGE

FILE_LIST = ".dominolab-files.json"  # the checksums of the files beside a page
FILE_LIST_FORMAT = 1
_SUFFIXES = (("charts", ".png"), ("charts", ".svg"), ("tables", ".csv"), ("replays", ".html"))


@dataclass(frozen=True)
class Destination:
    page: Path
    guard: Guard
    stems: Sequence[str]  # how the names of its charts, tables and replays start, such as "trominii-luck"
    has_best_rules: bool = False

    @property
    def folder(self) -> Path:
        return beside(self.page)

    def check(self) -> None:
        """Refuse now if a file of the user's stands where one of the page's might go."""
        self.guard.check(self.page, PAGE.is_ours)
        if self.has_best_rules:
            self.guard.check(self.folder / BEST_RULES_NAME, BEST_RULES.is_ours)
        ours_by_name = re.compile(rf"({'|'.join(map(re.escape, self.stems))})-[a-z0-9_-]+")
        is_ours = self._ownership_test()
        for path in self._side_files():
            if ours_by_name.fullmatch(path.stem):
                self.guard.check(path, is_ours)

    def publish(self, chapters: Sequence[Chapter], command: str, games: int, best_rules: str | None = None) -> None:
        from dominolab.reports.page import render_page

        html, files = render_page(chapters, command, games)
        self.check()
        is_ours = self._ownership_test()
        earlier = {self._name(path): path for path in self._side_files() if is_ours(path)}
        fresh = {name: [checksum(content)] for name, content in files.items()}
        # Until all is written the list has both versions, so that after a kill either is still known as ours.
        old = {name: [checksum(path.read_bytes())] for name, path in earlier.items()}
        self._write_file_list({name: old.get(name, []) + fresh.get(name, []) for name in old | fresh})
        for name, content in files.items():
            self.guard.write(self.folder / name, content, is_ours)
        if best_rules is not None:
            self.guard.write(self.folder / BEST_RULES_NAME, encoded(best_rules), BEST_RULES.is_ours)
        PAGE.write(self.guard, self.page, html)
        for name in earlier.keys() - files.keys():
            with suppress(OSError):
                if not self.guard.reads(earlier[name]):
                    earlier[name].unlink()
                    earlier[name].parent.rmdir()  # only if that was its last file
        self._write_file_list(fresh)

    def _name(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def _side_files(self) -> Iterator[Path]:
        for folder, suffix in _SUFFIXES:
            if os.path.isdir(self.folder / folder):  # noqa: PTH112 (Path.is_dir can raise)
                yield from sorted((self.folder / folder).glob(f"*{suffix}"))

    def _ownership_test(self) -> IsOurs:
        """Tells whether a file beside the page has a checksum that the list of files now gives for it."""
        listed = self._file_list()

        def is_ours(path: Path) -> bool:
            checksums = listed.get(self._name(path))
            with suppress(OSError):
                return isinstance(checksums, list) and checksum(path.read_bytes()) in checksums
            return False

        return is_ours

    def _file_list(self) -> dict[str, object]:
        with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
            return dict(json.loads((self.folder / FILE_LIST).read_bytes())["files"])
        return {}

    def _write_file_list(self, files: Mapping[str, list[str]]) -> None:
        write_atomically(
            self.folder / FILE_LIST, json.dumps({"format": FILE_LIST_FORMAT, "files": files}, indent=1).encode()
        )
