"""Replay a life week by week through `memoryd reflect`, for a model that has not seen its key.

usage: reflection.py LIFE DIR [ANSWER]

Without ANSWER, prints the worksheet that is due. With it, applies that file and prints the next.
The workspace is DIR/<life>/, which `lives.py --as-is DIR LIFE` scores once the replay is over.
Each worksheet, answer and result is kept in DIR/<life>.trial/. The key is never read.
"""

import argparse
import datetime as dt
import os
import shutil
import subprocess
import sys
from pathlib import Path

FIRST_MONDAY = dt.date(2026, 3, 2)
WEEKS = 8


class Trial:
    def __init__(self, life: Path, folder: Path) -> None:
        self.life = life
        self.workspace = folder / life.name
        self.record = folder / f"{life.name}.trial"
        self.week = 0
        if self.record.exists():
            self.week = int((self.record / "week").read_text())
            return
        self.workspace.mkdir(parents=True)
        self.record.mkdir()
        shutil.copyfile(life / "MEMORY.md", self.workspace / "MEMORY.md")
        self.memoryd("init")
        self.start_next_week()

    @property
    def monday(self) -> dt.date:
        """The day after the week's last note."""
        return FIRST_MONDAY + dt.timedelta(weeks=self.week)

    def memoryd(self, *arguments: str) -> str:
        clock = f"{self.monday}T03:00:00"
        done = subprocess.run(
            [sys.executable, "-m", "memoryd", "-C", str(self.workspace), *arguments],
            # No settings of the user's, which might name another curator.
            env=os.environ | {"MEMORYD_NOW": clock, "XDG_CONFIG_HOME": str(self.record)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        if done.returncode:
            sys.exit(done.stdout)
        return done.stdout

    def start_next_week(self) -> None:
        first = self.monday
        self.week += 1
        for note in self.life.glob("memory/*.md"):
            if str(first) <= note.name[:10] < str(self.monday):
                shutil.copyfile(note, self.workspace / "memory" / note.name)
        (self.record / "week").write_text(str(self.week))

    def apply(self, answer: Path) -> str:
        number = len(list(self.record.glob("*-answer.txt"))) + 1
        (self.record / f"{number:02}-worksheet.md").write_text(self.memoryd("reflect"), "utf-8")
        shutil.copyfile(answer, self.record / f"{number:02}-answer.txt")
        result = self.memoryd("reflect", "--apply", str(answer))
        (self.record / f"{number:02}-result.txt").write_text(result, "utf-8")
        return result

    def next_worksheet(self) -> str:
        while self.week <= WEEKS:
            worksheet = self.memoryd("reflect")
            if not worksheet.startswith("Nothing to reflect on"):
                return f"[week {self.week} of {WEEKS}]\n{worksheet}"
            self.memoryd("compact", "--weekly")
            self.start_next_week()
        return "The replay is over."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("life", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("answer", type=Path, nargs="?")
    options = parser.parse_args()
    trial = Trial(options.life.resolve(), options.folder.resolve())
    if options.answer:
        print(trial.apply(options.answer))
    print(trial.next_worksheet())


if __name__ == "__main__":
    main()
