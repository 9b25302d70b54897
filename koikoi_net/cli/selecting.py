"""The flags that pick out some of the home's matches."""

import re
from contextlib import suppress
from datetime import UTC, datetime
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
    r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?"
    r"(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:Z|[+-]\d\d:\d\d)?))?"
)


def selection_of(
    against: str | None, rules: str | None, since: str | None, until: str | None
) -> Selection:
    selection = Selection(against, None if rules is None else load_rules(rules))
    if since is not None:
        selection = selection._replace(since=_timestamp("--since", since))
    if until is not None:
        selection = selection._replace(until=_timestamp("--until", until))
    if selection.since > selection.until:
        raise Failure(_("--since is later than --until"), _("swap them"), Exit.USAGE)
    return selection


def for_a_server(flag: str, typed: str | None) -> str | None:
    """A server takes a bare date for a day in UTC. What is no date here is left for it to judge."""
    moment = _moment(flag, typed or "")
    return moment.isoformat() if moment else typed


def _moment(flag: str, typed: str) -> datetime | None:
    """By this computer's clock, as the list shows them, unless a zone is given."""
    if parts := _MOMENT.fullmatch(narrowed(typed).strip()):
        year, month, day, time = parts.groups()
        is_end = flag == "--until"
        with suppress(ValueError, OverflowError, OSError):
            time = time or ("23:59:59.999999" if is_end else "00:00")
            written = datetime.fromisoformat(f"{year}-{month:0>2}-{day:0>2}T{time}")
            # Where the clocks go back, the range takes in both readings.
            return written.replace(fold=is_end).astimezone(UTC)
    return None


def _timestamp(flag: str, typed: str) -> float:
    if moment := _moment(flag, typed):
        return moment.timestamp()
    message = _("{flag} needs a date, with the year first, not {value}")
    hint = for_example(f"{flag} 2026-03-14")
    raise Failure(message.format(flag=flag, value=quoted(typed)), hint, Exit.USAGE)
