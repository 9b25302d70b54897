"""A log that has been verified, or a record that has been checked, from any source."""

from pathlib import Path
from typing import NamedTuple

from koikoi_net.cli.records import failure_at
from koikoi_net.cli.sources import Source, label, latest_match, load_source, unreadable, verified
from koikoi_net.errors import VERDICT_CODES, Exit, Failure
from koikoi_net.formats.errors import InvalidRecord, MalformedRecord, UnreadableFile
from koikoi_net.formats.record_files import MAX_RECORDS, find_records
from koikoi_net.game.records import Record
from koikoi_net.language import _, ngettext
from koikoi_net.protocol.logfile import looks_like_a_log
from koikoi_net.protocol.verdict import Verdict
from koikoi_net.wording.match import Names
from koikoi_net.wording.names import names_in
from koikoi_net.wording.verdicts import headline


class CheckedMatch(NamedTuple):
    source: str  # as it may be shown
    data: bytes
    record: Record  # the rounds that are settled
    verdict: Verdict | None  # None for a record, which has no signatures
    heading: str

    @property
    def names(self) -> Names:
        log = self.verdict and self.verdict.log
        return names_in(log.header if log else self.record)

    @property
    def code(self) -> Exit:
        return VERDICT_CODES[self.verdict.verdict] if self.verdict else Exit.DONE


def checked_match(name: str | None, number: int = 1) -> CheckedMatch:
    """With no name, the latest match. `number` picks one of a file's records."""
    name = latest_match() if name is None else name
    try:
        source = load_source(name, MAX_RECORDS)
        if source.asked_for or name.endswith(".koikoi") or looks_like_a_log(source.data):
            return _of_log(name, source, number)
        return _of_record(name, source.data, number)
    except UnreadableFile as error:
        raise unreadable(name, error) from None


def _of_log(name: str, source: Source, number: int) -> CheckedMatch:
    if number != 1:
        raise Failure(_("a log holds one match"), _("--match is for files of records"), Exit.USAGE)
    verdict, log = verified(name, source)
    return CheckedMatch(label(name), source.data, log.record(), verdict, headline(verdict))


def _of_record(name: str, data: bytes, number: int) -> CheckedMatch:
    count, wanted = 0, None
    for count, found in enumerate(find_records(data), 1):
        if count == number:
            wanted = found
    if wanted is None:
        message = ngettext("{file} holds {count} record", "{file} holds {count} records", count)
        hint = _("give --match from 1 to {count}").format(count=count)
        raise Failure(message.format(file=name, count=count), hint, Exit.USAGE)
    try:
        record = wanted.check()
    except (InvalidRecord, MalformedRecord) as error:
        raise failure_at(Path(name), wanted.line, error) from None
    heading = _(
        "Record {number} of {count}: every move is legal, but it is unsigned and proves nothing "
        "about the deal."
    )
    return CheckedMatch(name, data, record, None, heading.format(number=number, count=count))
