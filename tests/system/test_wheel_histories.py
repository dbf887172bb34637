"""A few seeded histories of a Python project. slow_wheel_histories.py has two hundred."""

from histories import with_seeds
from wheel_histories import WheelHistory


@with_seeds((1, 3, 8))
class WheelHistories(WheelHistory):
    pass
