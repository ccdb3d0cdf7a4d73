"""Soak the daemon: its memory, descriptors and idle CPU over many edits. Linux only.

    python benchmarks/soak.py [--edits 10000] [--notes 30 15000]

For each size of workspace: start a real daemon, make the edits in ten rounds, let a weekly run
archive the old notes, and then leave it idle. Exits 1 if a limit is passed or an edit is lost.
"""

import argparse
import datetime as dt
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

ROUNDS, IDLE_SECONDS = 10, 60
MOST_MIB, MOST_GROWTH_MIB, MOST_IDLE_CPU_SHARE = 60, 3, 0.001
MEMORYD = [sys.executable, "-m", "memoryd"]


class Usage(NamedTuple):
    mib: float
    peak_mib: float
    descriptors: int
    threads: int
    cpu_seconds: float  # the daemon's own and its finished children's


def usage(pid: int) -> Usage:
    process = Path(f"/proc/{pid}")
    status = dict(line.split(":", 1) for line in (process / "status").read_text().splitlines())
    ticks = (process / "stat").read_text().rpartition(")")[2].split()[11:15]
    return Usage(
        int(status["VmRSS"].split()[0]) / 1024,
        int(status["VmHWM"].split()[0]) / 1024,
        len(os.listdir(process / "fd")),
        int(status["Threads"]),
        sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"),
    )


def until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 900
    while not condition():
        if time.monotonic() > deadline:
            sys.exit("The daemon made no progress for 15 minutes.")
        time.sleep(0.5)


def has_children(pid: int) -> bool:
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if stat.read_text().rpartition(")")[2].split()[1] == str(pid):
                return True
    return False


def at_rest(pid: int) -> Usage:
    """The usage once no child has been running for two seconds."""

    def childless() -> bool:
        for _ in range(4):
            time.sleep(0.5)
            if has_children(pid):
                return False
        return True

    until(childless)
    return usage(pid)


def make_workspace(root: Path, notes: int) -> None:
    """All notes in one folder, which is the hardest case for a scan."""
    (root / "memory").mkdir(parents=True)
    for number in range(notes):
        day = dt.date.today() - dt.timedelta(days=1 + number // 4)
        (root / "memory" / f"{day}-{number % 4}.md").write_text(f"- Looked at ticket {number}.\n")
    (root / "memoryd.yaml").write_text("schedule: {daily: off, weekly: off}\n")
    subprocess.run([*MEMORYD, "-C", root, "init"], check=True, capture_output=True)


def edit(root: Path, number: int) -> None:
    """Appends, saves by renaming, and files and folders that come and go."""
    memory = root / "memory"
    if number % 4 == 0:
        (memory / "topic.tmp").write_text(f"- Version {number}.\n")
        (memory / "topic.tmp").replace(memory / "topic.md")
    elif number % 20 == 1:
        (memory / "passing").mkdir()
        (memory / "passing" / "draft.md").write_text("- A draft.\n")
        (memory / "passing" / "draft.md").unlink()
        (memory / "passing").rmdir()
    else:
        with open(memory / f"log-{number // 250}.md", "a") as file:
            file.write(f"- Edit {number}.\n")
    time.sleep(0.001)


def is_committed(root: Path) -> bool:
    command = ["git", "--no-optional-locks", "-C", str(root), "status", "--porcelain"]
    return not subprocess.run(command, check=True, capture_output=True).stdout


def soak(root: Path, pid: int, edits: int) -> list[str]:
    """Prints the readings, and returns the limits that were passed."""

    def reading(label: str) -> Usage:
        now = at_rest(pid)
        print(f"  {label:14} {now.mib:5.1f} MiB {now.descriptors:3} fds {now.threads:3} threads")
        return now

    until((root / ".memoryd/cache/index.sqlite").exists)
    reading("started")
    rounds, waits, size = [], [], edits // ROUNDS
    for done in range(0, size * ROUNDS, size):
        for number in range(done, done + size):
            edit(root, number)
        quiet = time.monotonic()
        until(lambda: is_committed(root))
        waits.append(time.monotonic() - quiet)
        rounds.append(reading(f"{done + size:,} edits"))
    (root / "memoryd.yaml").write_text("schedule: {daily: off}\n")
    until((root / ".memoryd/state/last-weekly").exists)
    time.sleep(10)
    before = reading("archived")
    time.sleep(IDLE_SECONDS)
    after = usage(pid)
    idle = after.cpu_seconds - before.cpu_seconds
    print(f"  idle: {idle * 1000:.0f} ms of CPU in {IDLE_SECONDS} s, at {after.mib:.1f} MiB")
    print(f"  peak: {after.peak_mib:.1f} MiB; quiet to committed: at most {max(waits):.0f} s")
    limits = {
        "resident memory": after.peak_mib > MOST_MIB,
        "growth of memory": rounds[-1].mib - rounds[0].mib > MOST_GROWTH_MIB,
        "descriptors": after.descriptors > rounds[0].descriptors,
        "idle CPU": idle > MOST_IDLE_CPU_SHARE * IDLE_SECONDS,
        "uncommitted edits": not is_committed(root),
    }
    return [name for name, passed in limits.items() if passed]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--edits", type=int, default=10_000)
    parser.add_argument("--notes", type=int, nargs="+", default=[30, 15_000])
    options, faults = parser.parse_args(), []
    os.environ.pop("MEMORYD_NOW", None)
    for notes in options.notes:
        print(f"{notes:,} notes")
        with tempfile.TemporaryDirectory() as scratch:
            # The model is loaded by children only, so it has no bearing on these readings.
            os.environ.update(XDG_CONFIG_HOME=scratch, MEMORYD_SEMANTIC="off")
            root = Path(scratch, "workspace")
            make_workspace(root, notes)
            with subprocess.Popen([*MEMORYD, "-C", root, "daemon", "run"]) as daemon:
                try:
                    faults += soak(root, daemon.pid, options.edits)
                finally:
                    daemon.terminate()
            faults += ["exit status"] * bool(daemon.returncode)
    sys.exit(f"Failed: {', '.join(faults)}." if faults else 0)


if __name__ == "__main__":
    main()
