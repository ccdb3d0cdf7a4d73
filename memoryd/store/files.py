"""Find and read a workspace's Markdown files."""

import datetime as dt
import os
from collections.abc import Iterator
from typing import Literal, NamedTuple

from memoryd.core import names
from memoryd.errors import MemorydError
from memoryd.store.workspace import Workspace

MAX_FILE_BYTES = 32 * 1024 * 1024
MAX_LINE_BYTES = 1024 * 1024

Tier = Literal["memory", "context", "note", "topic", "archive"]


class MemoryFile(NamedTuple):
    path: str  # relative to the workspace, with forward slashes
    stamp: str  # changes whenever the content may have
    changed: float  # when it last did, by the system's clock

    @property
    def date(self) -> dt.date | None:
        """The day of a daily note, archived or not."""
        return names.note_date(self.path)


class UnreadableFileError(MemorydError):
    """A file that must not be taken as empty. For a note, the run goes on without it."""


def list_files(workspace: Workspace) -> list[MemoryFile]:
    """MEMORY.md and the Markdown under memory/ and contexts/, sorted by path."""
    found = {
        file.path: file
        for folder in (names.NOTES, names.CONTEXTS)
        for file in walk(workspace, folder)
        if names.is_markdown(file.path.rpartition("/")[2])
    }
    if curated := describe(workspace, workspace.curated_path):
        found[curated.path] = curated
    return sorted(found.values())


def tier_of(workspace: Workspace, path: str) -> Tier:
    if path == workspace.curated_path:
        return "memory"
    if path.startswith((f"{names.ARCHIVE}/", f"{names.CLOSED_CONTEXTS}/")):
        return "archive"
    if path.rpartition("/")[0] == names.CONTEXTS:
        return "context"
    return "note" if names.note_date(path) else "topic"


def open_contexts(workspace: Workspace) -> list[str]:
    paths = (file.path for file in walk(workspace, names.CONTEXTS, deep=False))
    return sorted(path for path in paths if names.is_markdown(path.rpartition("/")[2]))


def describe(workspace: Workspace, path: str) -> MemoryFile | None:
    try:
        return _described(path, os.stat(workspace.root / path))
    except (FileNotFoundError, NotADirectoryError):
        return None


def walk(workspace: Workspace, top: str, *, deep: bool = True) -> Iterator[MemoryFile]:
    """Every regular file under `top`, leaving out what is hidden and folders behind links."""
    folders = [top]
    while folders:
        folder = folders.pop()
        try:
            listing = os.scandir(f"{workspace.root}/{folder}")
        except (FileNotFoundError, NotADirectoryError):
            continue
        except PermissionError:
            if folder == top:
                raise
            continue
        with listing:
            for child in (child for child in listing if not child.name.startswith(".")):
                try:
                    if child.is_symlink() and _leaves_contexts(workspace, folder, child.path):
                        continue
                    if child.is_file():
                        yield _described(f"{folder}/{child.name}", child.stat())
                    elif deep and child.is_dir(follow_symlinks=False):
                        folders.append(f"{folder}/{child.name}")
                except OSError:
                    continue  # gone since the listing, or a link that leads nowhere


def read(workspace: Workspace, path: str) -> bytes:
    """Raises FileNotFoundError if it is gone, and UnreadableFileError for anything else."""
    try:
        with open(workspace.root / path, "rb") as file:
            too_big = os.fstat(file.fileno()).st_size > MAX_FILE_BYTES
            data = b"" if too_big else file.read()
    except FileNotFoundError:
        raise
    except OSError as error:
        raise UnreadableFileError(
            f"Cannot read {path}: {error.strerror}.", "Check its permissions."
        ) from None
    if too_big:
        raise UnreadableFileError(
            f"{path} is larger than {MAX_FILE_BYTES >> 20} MB.", "Split it into smaller files."
        )
    if len(data) > MAX_LINE_BYTES and max(map(len, data.splitlines())) > MAX_LINE_BYTES:
        raise UnreadableFileError(
            f"{path} has a line longer than {MAX_LINE_BYTES >> 20} MB.",
            "Break or remove that line.",
        )
    return data


def _leaves_contexts(workspace: Workspace, folder: str, link: str) -> bool:
    """Agents choose contexts by name, so no name may lead to a file elsewhere."""
    if folder.partition("/")[0] != names.CONTEXTS:
        return False
    inside = os.path.realpath(workspace.root / names.CONTEXTS) + os.sep
    return not os.path.realpath(link).startswith(inside)


def _described(path: str, stat: os.stat_result) -> MemoryFile:
    stamp = f"{stat.st_size}:{stat.st_mtime_ns}:{stat.st_ctime_ns}:{stat.st_ino}"
    return MemoryFile(path, stamp, stat.st_ctime)
