"""`koikoi replay`: verify first, then show as much as is sound."""

from pathlib import Path
from typing import NamedTuple

from koikoi_net.cli.failure import Exit, Failure
from koikoi_net.cli.output import progress_bar
from koikoi_net.cli.scoring import failure_at, record_outcome
from koikoi_net.cli.sources import Source, label, load_source, unreadable
from koikoi_net.cli.verifying import EXIT_CODES
from koikoi_net.game.errors import InvalidRecord, MalformedRecord
from koikoi_net.game.narration import Names
from koikoi_net.game.records import Record
from koikoi_net.game.text import counted
from koikoi_net.protocol.frames import Frame, frames_of_log, frames_of_record
from koikoi_net.protocol.logfile import MAGIC
from koikoi_net.protocol.verify import verify_log
from koikoi_net.protocol.words import describe, headline, meaning
from koikoi_net.storage.errors import UnreadableFile
from koikoi_net.storage.record_files import MAX_RECORDS, find_records
from koikoi_net.terminal.lines import has_full_screen, say, say_all, say_json
from koikoi_net.terminal.plain_replay import replay_lines


class _Replay(NamedTuple):
    record: Record
    frames: list[Frame]
    names: Names
    heading: str
    closing: list[str]
    summary: list[str]
    code: Exit


def replay_source(name: str, number: int, *, plain: bool, as_json: bool) -> Exit:
    try:
        source = load_source(name, MAX_RECORDS)
        is_log = source.asked_for or source.data[:4] == MAGIC[:4] or name.endswith(".koikoi")
        replay = _of_log(source, number) if is_log else _of_record(Path(name), source.data, number)
    except UnreadableFile as error:
        raise unreadable(name, error) from None

    if as_json:
        say_json(replay.record.to_json())
        if replay.code:
            hint = "the record holds only the rounds that are settled; koikoi verify says more"
            raise Failure(f"{label(name)}: {replay.heading}", hint, replay.code)
        return replay.code
    if replay.frames and has_full_screen() and not plain:
        from koikoi_net.terminal.fullscreen import replay_full_screen

        replay_full_screen(replay.frames, replay.names, replay.heading, replay.closing)
        say_all(replay.summary)
    else:
        say(*replay.summary, "")
        say_all(replay_lines(replay.frames, replay.names))
        say("", replay.closing[0])
    return replay.code


def _of_log(source: Source, number: int) -> _Replay:
    if number != 1:
        raise Failure("a log holds one match", "--match is for files of records", Exit.USAGE)
    with progress_bar("Checking") as progress:
        verdict = verify_log(source.data, progress)
    log = verdict.log
    if log is None:
        raise UnreadableFile(verdict.reason)
    if mismatch := source.mismatch(verdict):
        raise Failure(mismatch, "do not trust this server; ask a player for the log", Exit.INVALID)
    heading = headline(verdict)
    return _Replay(
        log.record(),
        frames_of_log(log),
        log.header.names,
        heading,
        [heading, *meaning(verdict)],
        describe(verdict),
        EXIT_CODES[verdict.verdict],
    )


def _of_record(path: Path, data: bytes, number: int) -> _Replay:
    count, wanted = 0, None
    for count, found in enumerate(find_records(data), 1):
        if count == number:
            wanted = found
    if wanted is None:
        message = f"{path} holds {counted(count, 'record')}"
        raise Failure(message, f"give --match from 1 to {count}", Exit.USAGE)
    try:
        record = wanted.check()
    except (InvalidRecord, MalformedRecord) as error:
        raise failure_at(path, wanted.line, error) from None
    which = f"Record {number} of {count}" if count > 1 else "A record"
    heading = f"{which}: every move is legal, but it is unsigned and proves nothing about the deal."
    closing = [record_outcome(record), heading]
    frames = frames_of_record(record)
    return _Replay(record, frames, record.names, heading, closing, [heading], Exit.DONE)
