"""Times are stored as whole microseconds since 1970, which every database orders alike."""

import time
from datetime import UTC, date, datetime, timedelta

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_DAY = timedelta(days=1) // _MICROSECOND


def now() -> int:
    return time.time_ns() // 1000


def to_text(microseconds: int) -> str:
    moment = _EPOCH + microseconds * _MICROSECOND
    return moment.isoformat(timespec="microseconds").replace("+00:00", "Z")


def from_text(text: str, *, end_of_day: bool = False) -> int:
    """An ISO 8601 date or time, in UTC unless it says otherwise. Raises `ValueError`."""
    moment = datetime.fromisoformat(text)
    start = (moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH) // _MICROSECOND
    return start + _DAY - 1 if end_of_day and _is_date(text) else start


def _is_date(text: str) -> bool:
    try:
        date.fromisoformat(text)
    except ValueError:
        return False
    return True
