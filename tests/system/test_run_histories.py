"""A seeded history of each kind of build under `run`. slow_run_histories.py has a thousand."""

from histories import with_seeds
from run_histories import RunHistory


@with_seeds(range(6))
class RunHistories(RunHistory):
    pass
