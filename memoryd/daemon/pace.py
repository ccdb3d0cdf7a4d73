"""The daemon's waits, in seconds of real time, whatever MEMORYD_NOW says."""

from typing import NamedTuple


class Pace(NamedTuple):
    quiet: float = 5  # after the last write, before it is committed
    longest_wait: float = 25  # after the first write, however many follow
    tick: float = 10  # between looks at the schedule
    first_retry: float = 10  # doubled by each further failure
    grace: float = 3  # for jobs to finish, once the daemon is told to stop
