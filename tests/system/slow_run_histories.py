"""Slow tier: a thousand seeded histories under `run`."""

from histories import with_seeds
from run_histories import RunHistory


@with_seeds(range(1000))
class RunHistories(RunHistory):
    pass
