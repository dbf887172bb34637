"""Slow tier: two hundred seeded histories of a Python project."""

from histories import with_seeds
from wheel_histories import WheelHistory


@with_seeds(range(200))
class WheelHistories(WheelHistory):
    pass
