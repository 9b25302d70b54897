"""Judging a whole log, on every core."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future

from koikoi_net.crypto import parallel
from koikoi_net.game.match import Match
from koikoi_net.protocol.errors import Altered, Cheat, Unreadable
from koikoi_net.protocol.header import Header
from koikoi_net.protocol.logfile import SplitLog, split_log
from koikoi_net.protocol.referee import Referee
from koikoi_net.protocol.sealed_deal import CARDS, Check
from koikoi_net.protocol.verdict import Fault, Log, LoggedDeal, Verdict
from koikoi_net.protocol.words import accusation

# Told how many entries have been checked, and of how many.
Progress = Callable[[int, int], None]

# About three deals' checks: enough to keep the threads fed, and little to waste after a fault.
_CHECKS_AHEAD = 200


def verify_log(data: bytes, progress: Progress = lambda done, total: None) -> Verdict:
    """The verdict on any bytes at all."""
    try:
        log = split_log(data)
        header = Header.decode(log.header)
    except Unreadable as error:
        return Verdict("unreadable", str(error))

    referee, error_met = referee_entries(header, log.entries, progress)
    if error_met is None and log.tail:
        error_met = _judge_tail(log, referee)
    return verdict_of(referee, error_met)


def referee_entries(
    header: Header, entries: Sequence[bytes], progress: Progress = lambda done, total: None
) -> tuple[Referee, Altered | Cheat | None]:
    """A referee that has taken the entries up to the first fault, and that fault.

    A first pass runs ahead while threads check the proofs. The second skips only the proofs that
    passed there, so it meets any fault exactly as a referee that works alone does.
    """
    proved = _entries_with_sound_proofs(header, entries, progress)

    def checker(check: Check) -> None:
        if referee.count >= proved:
            check()

    referee = Referee(header, checker)
    try:
        for frame in entries:
            referee.push(frame)
    except (Altered, Cheat) as error:
        return referee, error
    return referee, None


def _entries_with_sound_proofs(header: Header, entries: Sequence[bytes], progress: Progress) -> int:
    pending: deque[tuple[int, Future[object]]] = deque()
    referee = Referee(header, lambda check: pending.append((referee.count, parallel.start(check))))

    def first_failure(leaving: int) -> int | None:
        while len(pending) > leaving:
            entry, future = pending.popleft()
            if future.exception():
                return entry
            progress(entry + 1, len(entries))
        return None

    try:
        for frame in entries:
            try:
                referee.push(frame)
            except (Altered, Cheat):
                break
            if (failed := first_failure(_CHECKS_AHEAD)) is not None:
                return failed
        failed = first_failure(0)
        return referee.count if failed is None else failed
    finally:
        for _, future in pending:
            future.cancel()


def _judge_tail(log: SplitLog, referee: Referee) -> Altered | None:
    if referee.due is None:
        return Altered("there are bytes after the last entry", referee.count)
    return None if log.tail_is_torn else Altered("its length is impossible", referee.count)


def verdict_of(referee: Referee, error: Altered | Cheat | None = None) -> Verdict:
    """The verdict on what a referee has taken, and on the fault that stopped it, if any."""
    names = referee.header.names
    if isinstance(error, Cheat):
        fault = Fault(error.entry, error.seat, str(error), error.round, error.turn)
        return Verdict(
            "invalid", accusation(error, names), _sound_part(referee, error.entry), fault
        )
    log = _sound_part(referee, referee.count)
    if error:
        reason = f"The file was altered at entry {error.entry}: {error}"
        return Verdict("invalid", reason, log, Fault(error.entry, None, str(error)))
    if referee.due is None:
        return Verdict("valid", log=log)
    seat, kind = referee.due
    reason = f"The log ends where {names[seat]}'s {kind} (entry {referee.count}) is due"
    return Verdict("incomplete", reason, log, due=seat)


def _sound_part(referee: Referee, end: int) -> Log:
    """Everything before entry `end`. Cards that the log shows later stay known."""
    sound = [step for step in referee.steps if step.entry < end]
    steps: list[list[Match]] = [[] for _ in referee.deals]
    for step in sound:
        steps[step.deal].append(step.match)
    deals = tuple(
        LoggedDeal(
            deal.number,
            tuple(deal.commitments),
            tuple(deal.seeds),
            tuple(deal.cards.get(position) for position in CARDS),
            tuple(steps[deal.number]),
        )
        for deal in referee.deals
        if deal.commitments
    )
    match = sound[-1].match if sound else referee.match
    return Log(referee.header, match, deals, referee.head, referee.count, tuple(referee.signed))
