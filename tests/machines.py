"""Several workspaces around one local bare repository."""

import subprocess

from support import Space

TODAY = "memory/2026-03-09.md"


def bare_repository(folder):
    subprocess.run(["git", "init", "-q", "--bare", "-b", "trunk", folder], check=True)
    return folder


def clone(remote, folder):
    subprocess.run(["git", "clone", "-q", remote, folder], check=True)
    space = Space(folder)
    space.run("sync", "origin")
    return space


def shared_files(space):
    private = (".memoryd/state", ".memoryd/cache")
    return {path: data for path, data in space.files().items() if not path.startswith(private)}


def notes(space):
    return b"".join(d for p, d in sorted(space.files().items()) if p.startswith("memory/")).decode()


def exchange(*spaces):
    for space in (*spaces, *spaces[:-1]):
        space.run("sync")


def assert_settled(*spaces):
    """The same files everywhere, and nothing left for a sync or a run to put right."""
    for space in spaces:
        head = space.git("rev-parse", "HEAD")
        result = space.json("sync")
        assert (result["received"], result["sent"]) == ([], False)
        assert space.git("rev-parse", "HEAD") == head
        assert shared_files(space) == shared_files(spaces[0])
        assert space.git("status", "--porcelain") == ""


def actions(space):
    return [(c["action"], c["reason"]) for run in space.json("log")["runs"] for c in run["changes"]]
