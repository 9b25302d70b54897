"""What people type into the pages' forms, which forgive more than the API does."""

import re
from typing import Any

from starlette.requests import Request

from replay_server.archive.query import Parameters

_PERIODS = (("from", "to"), ("since", "until"))
_DAY_ENDS = ("T00:00", "T23:59:59.999999")
# A bare date is a day in UTC. The page's script adds the reader's own start or end of that day.
_WHOLE_DAY = re.compile(r"(\d{4}-\d\d-\d\d)(?:T(?:00:00|23:59:59\.999999)([+-]\d\d:\d\d))?")


def parameters_of(request: Request) -> Parameters:
    return Parameters(request.query_params.multi_items())


def form_of(asked: Parameters, wrong: str | None = None) -> dict[str, Any]:
    """What the fields hold, and the parameter that could not be read."""
    names = [*asked.all("search"), *asked.all("player")]
    form: dict[str, Any] = {"wrong": wrong, "days": {}}
    form["search"], form["opponent"] = [*names, ""][0], [*asked.all("opponent"), *names[1:], ""][0]
    for name in ("key", "result", *sum(_PERIODS, ())):
        form[name] = next(iter(asked.all(name)), "")
    for name in sum(_PERIODS, ()):
        # A date field would silently drop a time, or a mistake that needs correcting.
        if name != wrong and (day := _WHOLE_DAY.fullmatch(form[name])):
            form["days"][name] = day[1]
    return form


def dates_in_order(asked: Parameters) -> dict[str, str]:
    """The changes that put swapped dates right. Raises `BadParameter`."""
    changes = {}
    for names in _PERIODS:
        first, last = asked.period(*names)
        if first is None or last is None or first <= last:
            continue
        for name, other, end in zip(names, names[::-1], _DAY_ENDS, strict=True):
            day = _WHOLE_DAY.fullmatch(text := asked.all(other)[0])
            changes[name] = f"{day[1]}{end}{day[2]}" if day and day[2] else text
    return changes
