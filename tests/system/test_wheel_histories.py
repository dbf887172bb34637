"""A few seeded histories of a Python project. slow_wheel_histories.py has two hundred."""

from histories import with_seeds
from wheel_histories import WheelHistory


@with_seeds(range(3))
class WheelHistories(WheelHistory):
    pass
