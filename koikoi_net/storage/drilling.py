"""One drill: which of a home's mistakes are set, and what each answer does to its progress."""

from collections.abc import Callable, Iterator
from datetime import datetime

from koikoi_net.coaching.drill import Graded, Position, attempted, position_at
from koikoi_net.coaching.mistakes import place
from koikoi_net.game.choices import Choice
from koikoi_net.storage.career import Career, OwnMatch
from koikoi_net.storage.drill_file import note_attempts, read_progress
from koikoi_net.storage.reviews import review_of
from koikoi_net.wording.names import names_in


class Drill:
    """What was got wrong comes first, and then the newest matches' costliest mistakes.

    Its career is given the reviews that `wanted` asks for, and then `begin` is called.
    """

    def __init__(
        self, career: Career, count: int, clock: Callable[[], datetime] = datetime.now
    ) -> None:
        self.career, self.count, self._clock = career, count, clock
        self.results: list[Graded] = []
        self._progress = read_progress(career.home)
        self._set: list[tuple[OwnMatch, str]] = []
        today = clock().date()
        owed = {key.partition(" ")[0] for key, it in self._progress.items() if it.is_due(today)}
        self._matches = sorted(career.matches, key=lambda match: match.stored.id not in owed)
        self._owed_matches = owed

    def wanted(self) -> list[OwnMatch]:
        """The matches to review next, in order. None, once the drill can be made up."""
        found = 0
        for match in self._matches:
            if found >= self.count and match.stored.id not in self._owed_matches:
                break
            if self.career.costs(match) is None:
                return [it for it in self._matches if self.career.costs(it) is None]
            found += sum(1 for _ in self._due_in(match))
        return []

    def begin(self) -> None:
        self._set = self._due()[: self.count]
        self.count = len(self._set)

    @property
    def ready(self) -> int:
        """How many positions of the reviewed matches could be set now."""
        return len(self._due())

    @property
    def resting(self) -> int:
        """How many wait for another day."""
        ids, today = {it.stored.id for it in self._matches}, self._clock().date()
        return sum(
            it.owed > 0 and not it.is_due(today) and key.partition(" ")[0] in ids
            for key, it in self._progress.items()
        )

    def next_position(self) -> Position | None:
        """The first that has had no answer."""
        if len(self.results) == len(self._set):
            return None
        match, where = self._set[len(self.results)]
        log = match.stored.progress()[0]
        found = review_of(self.career.home, log)
        decision = next(it for it in found.mistakes_of(match.stored.seat) if place(it) == where)
        return position_at(log, names_in(log.header), decision)

    def answer(self, position: Position, choice: Choice) -> Graded:
        """It is on the disk when this returns."""
        key, answer = _key(*self._set[len(self.results)]), position.tried(choice)
        attempts = attempted(self._progress.get(key), not answer.mistake, self._clock())
        note_attempts(self.career.home, key, attempts)
        self._progress[key] = attempts
        self.results.append(Graded(position, answer, attempts))
        return self.results[-1]

    def _due(self) -> list[tuple[OwnMatch, str]]:
        def last_tried(spot: tuple[OwnMatch, str]) -> float:
            attempts = self._progress.get(_key(*spot))
            return attempts.last if attempts else float("inf")

        spots = [(match, where) for match in self.career.matches for where in self._due_in(match)]
        return sorted(spots, key=last_tried)

    def _due_in(self, match: OwnMatch) -> Iterator[str]:
        costs, today = self.career.costs(match), self._clock().date()
        for where in costs.clear if costs else ():
            attempts = self._progress.get(_key(match, where))
            if attempts is None or attempts.is_due(today):
                yield where


def _key(match: OwnMatch, where: str) -> str:
    return f"{match.stored.id} {where}"
