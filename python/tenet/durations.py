"""Lengths of time: seconds or a `timedelta` outside, and microseconds inside."""

from datetime import timedelta

Duration = float | timedelta

# About 70,000 years, which leaves room to add two in 64 bits.
LONGEST = 2**61


def microseconds(duration: Duration) -> int:
    seconds = duration.total_seconds() if isinstance(duration, timedelta) else duration
    if isinstance(seconds, str) or not seconds >= 0:
        raise ValueError(f"a duration is a timedelta or a number of seconds from 0: {duration!r}")
    return round(min(seconds * 1e6, LONGEST))
