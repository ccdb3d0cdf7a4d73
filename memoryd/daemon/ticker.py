"""A steady tick on the wall clock.

APScheduler is given no cron rule: its rules forget a run missed during a shutdown, and fire twice
in the hour that autumn repeats. What is due at a tick is for `schedule` to say.
"""

import datetime as dt
from collections.abc import Callable

from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.schedulers.background import BackgroundScheduler

# Counted from a whole minute, so that a run set for 03:30 starts at 03:30:00.
_ORIGIN = dt.datetime(2000, 1, 1, tzinfo=dt.UTC)


class Ticker:
    def __init__(self, seconds: float, tick: Callable[[], None]) -> None:
        self._seconds = seconds
        self._scheduler = BackgroundScheduler(
            timezone=dt.UTC, executors={"default": ThreadPoolExecutor(1)}
        )
        # By default, a tick that is over a second late, as after sleep, would be dropped.
        self._job = self._scheduler.add_job(
            tick, "interval", seconds=seconds, start_date=_ORIGIN, misfire_grace_time=None
        )
        self._scheduler.start()

    def restart(self) -> None:
        """When the clock is set back, the next tick is as far away as the step was long."""
        self._job.reschedule("interval", seconds=self._seconds, start_date=_ORIGIN)

    def stop(self) -> None:
        self._scheduler.shutdown()
