"""What the commands that read records say of one."""

from pathlib import Path

from koikoi_net.errors import Exit, Failure, KoiKoiError
from koikoi_net.formats.errors import InvalidRecord
from koikoi_net.game.records import Record
from koikoi_net.language import _, ngettext
from koikoi_net.text import with_commas
from koikoi_net.wording.match import outcome, standing
from koikoi_net.wording.names import names_in


def record_outcome(record: Record) -> str:
    match = record.match
    if match.over:
        return outcome(match, names_in(record))
    count = match.rules.rounds
    said = ngettext(
        "After {played} of {count} round: {score}.",
        "After {played} of {count} rounds: {score}.",
        count,
    )
    return said.format(
        played=len(match.results), count=count, score=standing(match.totals, names_in(record))
    )


def failure_at(path: Path, line: int, error: KoiKoiError) -> Failure:
    if isinstance(error, InvalidRecord):
        where = place(path, line, error.round, error.turn)
        hint = _("correct the record, or score it with other --rules and --rescore")
        return Failure(f"{where}: {error}", hint, Exit.INVALID)
    said = "{source}: {cause}" if line else _("{source} is unreadable: {cause}")
    hint = _("check the file; koikoi replay --json on any log prints a sound record")
    return Failure(said.format(source=place(path, line), cause=error), hint, Exit.UNREADABLE)


def place(path: Path, *numbers: int | None) -> str:
    names = (_("line {number}"), _("round {number}"), _("turn {number}"))
    places = (name.format(number=n) for name, n in zip(names, numbers, strict=False) if n)
    return with_commas([str(path), *places])
