"""`koikoi verify`: one verdict for each source, and the forks among them."""

import os
import re
import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from koikoi_net.cli.options import JsonFlag
from koikoi_net.cli.output import explained, progress_bar, report
from koikoi_net.cli.sources import Source, label, latest_match, load_source, unreadable
from koikoi_net.coaching.luck import luck_of
from koikoi_net.crypto.identity import grouped
from koikoi_net.crypto.parallel import usable_cores
from koikoi_net.errors import VERDICT_CODES, Exit, Failure, KoiKoiError, worst
from koikoi_net.formats.errors import UnreadableFile
from koikoi_net.formats.reviews import account_json
from koikoi_net.formats.verdicts import luck_json, verdict_json
from koikoi_net.game.luck import luck_report
from koikoi_net.language import N_, _, speaking, spoken
from koikoi_net.processes import elsewhere, guard_workers
from koikoi_net.protocol.header import Header
from koikoi_net.protocol.verdict import Log, Signed, find_fork
from koikoi_net.protocol.verify import Progress, verify_log
from koikoi_net.storage.home import Home
from koikoi_net.storage.reviews import review_of
from koikoi_net.terminal.lines import say, say_all, say_json
from koikoi_net.terminal.plain.luck import count_lines
from koikoi_net.text import joined, narrowed, quoted
from koikoi_net.wording.deals import explain_deals
from koikoi_net.wording.luck import account
from koikoi_net.wording.names import names_in
from koikoi_net.wording.verdicts import describe, fork_text, reason


@dataclass
class Finding:
    """All that is shown of one source. It is small, since it comes from another process."""

    json: dict[str, Any]
    code: Exit
    lines: list[str] = field(default_factory=list)
    hint: str = ""  # for a source that gave no log, whose one line is then an error
    header: Header | None = None
    signed: tuple[Signed, ...] = ()

    @classmethod
    def failed(cls, failure: Failure, reason: str) -> "Finding":
        json = {"verdict": "unreadable", "reason": reason}
        return cls(json, failure.code, [failure.message], failure.hint)

    def condemn(self, sentence: str, **json: object) -> None:
        """For what is wrong beyond the log's own verdict. It is said first."""
        self.lines[:0] = [sentence, ""]
        self.json = {**self.json, **json, "reason": joined(sentence, self.json.get("reason", ""))}
        self.code = Exit.INVALID


class _Seen(NamedTuple):
    source: str
    signed: tuple[Signed, ...]


def verify(
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SOURCE]...",
            help=N_("Files, match ids or URLs. By default, the latest match."),
        ),
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help=N_("Walk through each deal, and report the luck."))
    ] = False,
    expect_key: Annotated[
        list[str] | None,
        typer.Option(metavar="FINGERPRINT", help=N_("Require an entry signed by this key.")),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    sources = sources or [latest_match()]
    raise typer.Exit(verify_sources(sources, expect_key or [], explain=explain, as_json=as_json))


def verify_sources(sources: list[str], keys: list[str], *, explain: bool, as_json: bool) -> Exit:
    examine = partial(_examine, keys=[_fingerprint(key) for key in keys], explain=explain)
    seen: dict[bytes, list[_Seen]] = {}
    codes = []
    for source, finding in zip(sources, _findings(sources, examine), strict=True):
        if finding.header:
            others = seen.setdefault(finding.header.digest, [])
            _note_fork(finding, finding.header, others)
            others.append(_Seen(label(source), finding.signed))
        codes.append(finding.code)
        if as_json:
            say_json({"file": label(source), **finding.json})
        elif finding.hint:
            report(Failure(finding.lines[0], finding.hint, finding.code))
        elif len(sources) == 1:
            say_all(finding.lines)
        else:
            say(f"== {label(source)}", *finding.lines, "")
    if len(sources) > 1 and not as_json:
        say(_("{passed} of {all} passed.").format(passed=codes.count(Exit.DONE), all=len(sources)))
    return worst(codes)


def _findings(sources: list[str], examine: Callable[..., Finding]) -> Iterator[Finding]:
    """In order. One log is shared among threads, and many among processes."""
    if len(sources) == 1:
        loaded = _load(sources[0])
        if isinstance(loaded, Source):
            with progress_bar(_("Checking")) as progress:
                loaded = examine(sources[0], loaded, progress=progress)
        yield loaded
        return

    workers = min(usable_cores(), len(sources), 61)  # the most that Windows allows
    guard_workers()
    here = Path.cwd()
    with elsewhere():
        pool = ProcessPoolExecutor(workers, get_context("spawn"), _start_worker, (here,))
    pending: deque[Finding | Future[Finding]] = deque()
    try:
        with progress_bar(_("Checking")) as progress:
            for count, source in enumerate(sources, 1):
                loaded = _load(source)
                if isinstance(loaded, Source):
                    with elsewhere():
                        pending.append(pool.submit(_in_language, spoken(), examine, source, loaded))
                else:
                    pending.append(loaded)
                # Far enough ahead that one long log leaves no core idle, but not all in memory.
                while len(pending) > (8 * workers if count < len(sources) else 0):
                    first = pending.popleft()
                    yield first if isinstance(first, Finding) else first.result()
                    progress(count - len(pending), len(sources))
    finally:
        pool.shutdown(cancel_futures=True)


def _in_language(language: str, examine: Callable[..., Finding], *arguments: object) -> Finding:
    with speaking(language):
        return examine(*arguments)


def _start_worker(folder: Path) -> None:
    os.chdir(folder)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent's to handle


def _load(source: str) -> Source | Finding:
    try:
        return load_source(source)
    except UnreadableFile as error:
        return Finding.failed(unreadable(source, error), str(error))
    except KoiKoiError as error:
        return Finding.failed(explained(error), str(error))


def _examine(
    name: str,
    source: Source,
    *,
    keys: list[str],
    explain: bool,
    progress: Progress = lambda done, total: None,
) -> Finding:
    verdict = verify_log(source.data, progress)
    log = verdict.log
    if log is None:
        assert verdict.cause
        return Finding.failed(unreadable(name, verdict.cause), reason(verdict))
    code = VERDICT_CODES[verdict.verdict]
    finding = Finding(verdict_json(verdict), code, describe(verdict), "", log.header, log.signed)
    for caveat in source.caveats:
        finding.lines[1:1] = [caveat]
    if explain:
        _explain(finding, log, valid=not code)
    signers = [p.fingerprint for seat, p in enumerate(log.header.players) if log.has_signed(seat)]
    if missing := [key for key in keys if key not in signers]:
        said = _("Unexpected keys: nothing here is signed by {fingerprint}.")
        finding.condemn(said.format(fingerprint=grouped(missing[0])), missing_keys=missing)
    if mismatch := source.mismatch(verdict):
        finding.condemn(mismatch, asked_for=source.asked_for)
    return finding


def _explain(finding: Finding, log: Log, *, valid: bool) -> None:
    """The account of luck takes a review, which a match that may still be played is not given."""
    record, names = log.record(), names_in(log.header)
    counts, luck = luck_report(record), None
    finding.lines += ["", *explain_deals(log)]
    if valid:
        luck = luck_of(record, review_of(Home.locate(), log))
    if valid or not counts.rows:
        finding.lines += ["", *account(luck, names)]
    if counts.rows:
        finding.lines += ["", *count_lines(counts, names)]
    finding.json |= {
        "deals": [deal.to_json() for deal in log.deals],
        "luck": luck_json(counts) | {"account": account_json(luck)},
    }


def _note_fork(finding: Finding, header: Header, others: list[_Seen]) -> None:
    for other in others:
        if fork := find_fork(other.signed, finding.signed):
            sentence = fork_text(fork, names_in(header), other.source)
            found = {"entry": fork.entry, "seat": fork.seat, "with": other.source}
            return finding.condemn(sentence, fork=found)
    return None


def _fingerprint(typed: str) -> str:
    digits = re.sub(r"[\s:-]", "", narrowed(typed)).lower()
    if not re.fullmatch("[0-9a-f]{32}", digits):
        message = _("--expect-key needs all 32 hex digits of a fingerprint, not {value}")
        hint = _("put it in quotes; koikoi whoami shows your own")
        raise Failure(message.format(value=quoted(typed)), hint, Exit.USAGE)
    return digits
