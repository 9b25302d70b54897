"""`koikoi score`: the result of each record, or its first fault."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from koikoi_net.cli.options import JsonFlag, chosen_rules
from koikoi_net.cli.output import report
from koikoi_net.cli.records import failure_at, place, record_outcome
from koikoi_net.errors import KoiKoiError, worst
from koikoi_net.formats.errors import InvalidRecord, MalformedRecord, UnreadableFile
from koikoi_net.formats.record_files import MAX_RECORDS, find_records
from koikoi_net.formats.user_files import read_bytes
from koikoi_net.game.records import Record
from koikoi_net.game.rules import Rules
from koikoi_net.language import N_
from koikoi_net.terminal.lines import say, say_json
from koikoi_net.terminal.plain.board import score_sheet
from koikoi_net.wording.names import names_in


def score(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help=N_("JSON records; - is stdin."))
    ],
    rules: Annotated[
        str | None,
        typer.Option(
            metavar="PRESET|FILE", help=N_("A preset or a TOML file, in place of their own rules.")
        ),
    ] = None,
    rescore: Annotated[
        bool, typer.Option("--rescore", help=N_("Ignore the results that the records state."))
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    override = None if rules is None else chosen_rules(rules, None)
    codes = []
    for path in map(Path, files):
        for line, result in _results(path, override, rescore):
            if isinstance(result, Record):
                _show(place(path, line), result, as_json)
                continue
            failure = failure_at(path, line, result)
            codes.append(failure.code)
            if as_json and line:
                round, turn = (getattr(result, key, None) for key in ("round", "turn"))
                say_json({"error": str(result), "round": round, "turn": turn, "line": line})
            else:
                report(failure)
    raise typer.Exit(worst(codes))


def _results(
    path: Path, rules: Rules | None, rescore: bool
) -> Iterator[tuple[int, Record | KoiKoiError]]:
    """Each record's line and what it comes to. Line 0 stands for the whole file."""
    try:
        records = find_records(read_bytes(path, MAX_RECORDS))
    except UnreadableFile as error:
        yield 0, error
        return
    for found in records:
        try:
            yield found.line, found.check(rules, rescore=rescore)
        except (InvalidRecord, MalformedRecord) as error:
            yield found.line, error


def _show(where: str, record: Record, as_json: bool) -> None:
    if as_json:
        say_json(record.to_json())
    else:
        say(f"{where}: {record_outcome(record)}")
        say(*score_sheet(record.match.results, names_in(record)), "")
