"""The flags that pick out some of the home's matches."""

import re
from contextlib import suppress
from datetime import datetime
from typing import Annotated

import typer

from koikoi_net.cli.options import for_example
from koikoi_net.errors import Exit, Failure
from koikoi_net.formats.rule_files import load_rules
from koikoi_net.language import N_, _
from koikoi_net.storage.selection import Selection
from koikoi_net.text import narrowed, quoted

AgainstFlag = Annotated[
    str | None,
    typer.Option("--against", metavar="NAME|LEVEL", help=N_("Only against this friend or bot.")),
]
UnderFlag = Annotated[
    str | None,
    typer.Option("--rules", metavar="PRESET|FILE", help=N_("Only under these rules.")),
]
SinceFlag = Annotated[
    str | None,
    typer.Option("--since", metavar="DATE", help=N_("From this day on, such as 2026-03-14.")),
]
UntilFlag = Annotated[
    str | None, typer.Option("--until", metavar="DATE", help=N_("Up to the end of this day."))
]

# The year must come first: 3/4/2026 is another day in another country.
_MOMENT = re.compile(
    r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[T ](\d\d:\d\d(?::\d\d)?(?:Z|[+-]\d\d:\d\d)?))?"
)


def selection_of(
    against: str | None, rules: str | None, since: str | None, until: str | None
) -> Selection:
    selection = Selection(against, None if rules is None else load_rules(rules))
    if since is not None:
        selection = selection._replace(since=_moment("--since", since, "00:00"))
    if until is not None:
        selection = selection._replace(until=_moment("--until", until, "23:59:59"))
    if selection.since > selection.until:
        raise Failure(_("--since is later than --until"), _("swap them"), Exit.USAGE)
    return selection


def _moment(flag: str, typed: str, time_of_day: str) -> float:
    """By this computer's clock, as the list shows them, unless a zone is given."""
    if parts := _MOMENT.fullmatch(narrowed(typed).strip()):
        year, month, day, time = parts.groups()
        with suppress(ValueError, OverflowError, OSError):
            written = f"{year}-{month:0>2}-{day:0>2}T{time or time_of_day}"
            return datetime.fromisoformat(written).timestamp()
    message = _("{flag} needs a date, with the year first, not {value}")
    hint = for_example(f"{flag} 2026-03-14")
    raise Failure(message.format(flag=flag, value=quoted(typed)), hint, Exit.USAGE)
