"""The page's review, statistics and drill, from the same home and the same code as a terminal's."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass

from koikoi_net.bots.review import Review, judge, margin_of, unforced
from koikoi_net.browser.presenter.positions import asked, valued
from koikoi_net.coaching.drill import USUAL_COUNT, Position, position_at
from koikoi_net.coaching.luck import luck_of
from koikoi_net.game.choices import Choice
from koikoi_net.game.rules import PRESETS
from koikoi_net.language import _, pgettext
from koikoi_net.protocol.verdict import Log
from koikoi_net.storage.career import Career, OwnMatch
from koikoi_net.storage.drilling import Drill
from koikoi_net.storage.errors import DamagedHome
from koikoi_net.storage.friend_file import read_friends
from koikoi_net.storage.history import level_of
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_index import indexed_matches
from koikoi_net.storage.matches import find_match, fullest
from koikoi_net.storage.reviews import keep_review, kept_review, reader_of
from koikoi_net.storage.selection import Selection
from koikoi_net.text import joined
from koikoi_net.viewer.frames import Json
from koikoi_net.viewer.isolation import names_isolated
from koikoi_net.wording import drill as drill_words
from koikoi_net.wording import review as review_words
from koikoi_net.wording import stats as stats_words
from koikoi_net.wording.match import outcome
from koikoi_net.wording.names import names_in

# About a tenth of a second in a browser, after which the worker hears its link and the page again.
_CHOICES_AT_A_TIME = 4


@dataclass
class _Reviewed:
    log: Log
    review: Review
    reader: int


def _selection(command: Json) -> Selection:
    given = {key: command[key] for key in ("against", "since", "until") if command.get(key)}
    return Selection(rules=PRESETS.get(command.get("rules", "")), **given)


class Coach:
    """Slow work is a generator. It goes on only while the page asks for more."""

    def __init__(self, home: Home, post: Callable[[Json], None]) -> None:
        self._home, self._post = home, post
        self._work: Iterator[float] = iter(())  # yields the share that is done
        self._reviewed: _Reviewed | None = None
        self._drill: Drill | None = None
        self._position: Position | None = None  # until it is answered

    def obey(self, command: Json) -> None:
        match command:
            case {"to": "review", "id": id}:
                self._work = self._review(id, command.get("seat"))
            case {"to": "stats"}:
                self._work = self._stats(_selection(command))
            case {"to": "drill"}:
                self._work = self._begin_drill()
            case {"to": "try", "number": number}:
                return self._try(number)
            case {"to": "go on"}:
                return self._set_position()
            case {"to": "pick", "option": option}:
                return self._pick(option)
        if (done := next(self._work, None)) is not None:
            self._tell("working", done=done)

    def _tell(self, kind: str, **fields: object) -> None:
        self._post({"show": kind, **fields})

    def _reviewing(self, log: Log, done: int = 0, of: int = 1) -> Generator[float, None, Review]:
        """`done` matches, out of `of`, came before this one."""
        record, decisions = log.record(), []
        moves = unforced(record)
        for number, move in enumerate(moves):
            if number % _CHOICES_AT_A_TIME == 0:
                yield (done + number / len(moves)) / of
            decisions.append(judge(move))
        return Review(record.players, margin_of(record), tuple(decisions))

    def _review(self, id: str, seat: int | None) -> Iterator[float]:
        """`id` is the match's, or that of a seat at it."""
        stored = fullest(find_match(self._home, id.partition(".")[0]))
        log, finished = stored.progress()
        if not finished:
            raise DamagedHome(stats_words.unsound(stored.log_path.name))
        if not (found := kept_review(self._home, log.head.hex())):
            found = yield from self._reviewing(log)
            keep_review(self._home, log.head.hex(), found)
        reader = (reader_of(self._home, log) or 0) if seat is None else seat
        self._reviewed, self._drill = _Reviewed(log, found, reader), None
        names = names_in(log.header)
        told = {
            "show": "review",
            "outcome": outcome(log.match, names),
            "summary": review_words.summary(found, luck_of(log.record(), found), names, reader),
            "heading": review_words.worst_heading(found, names, reader),
            "mistakes": [
                {"place": review_words.place(it), "cost": review_words.cost(it)}
                for it in found.worst(len(found.decisions), reader)
            ],
            "caveat": review_words.caveat(),
            "other": {"seat": 1 - reader, "label": review_words.choices_of(names[1 - reader])},
        }
        self._post(names_isolated(told, names))

    def _try(self, number: int) -> None:
        """The reader's mistakes are numbered from the costliest."""
        assert self._reviewed
        log, found, reader = self._reviewed.log, self._reviewed.review, self._reviewed.reader
        decision = found.worst(number + 1, reader)[number]
        names = names_in(log.header)
        position = position_at(log, names, decision)
        self._ask(position, review_words.place(decision), review_words.question(decision, names))

    def _career(self, selection: Selection) -> tuple[Career, list[str]]:
        """With what is left out of it."""
        damage: list[DamagedHome] = []
        matches, friends = indexed_matches(self._home, damage.append), read_friends(self._home)
        career = Career(self._home, selection.among(matches, friends), friends)
        notes = [*map(str, damage), *(stats_words.unsound(path.name) for path in career.unsound)]
        if career.against_oneself:
            notes.append(stats_words.against_oneself(career.against_oneself))
        return career, notes

    def _tell_selections(self) -> None:
        friends, matches = read_friends(self._home), indexed_matches(self._home)
        levels = {level_of(match, friends) for match in matches}
        opponents = [
            {"value": "", "label": pgettext("opponents", "everybody")},
            *({"value": friend.name, "label": friend.name} for friend in friends),
            *({"value": it, "label": stats_words.bot(it)} for it in sorted(filter(None, levels))),
        ]
        played = [it for it in PRESETS if Selection(rules=PRESETS[it]).among(matches, friends)]
        rules = [
            {"value": "", "label": _("any rules")},
            *({"value": preset, "label": preset} for preset in played),
        ]
        self._tell("selections", opponents=opponents, rules=rules)

    def _review_each(self, career: Career, matches: list[OwnMatch]) -> Iterator[float | None]:
        """It yields None after each match."""
        for done, match in enumerate(matches):
            log = match.stored.progress()[0]
            career.keep(match, (yield from self._reviewing(log, done, len(matches))))
            yield None

    def _stats(self, selection: Selection) -> Iterator[float]:
        career, notes = self._career(selection)
        if not career.matches:
            is_any = selection == Selection()
            none = _("You have finished no match yet.") if is_any else _("No match fits.")
            notes.insert(0, none)
        self._tell_selections()
        self._tell_stats(career, notes)
        for done in self._review_each(career, career.unreviewed()):
            if done is None:
                self._tell_stats(career, notes)
            else:
                yield done

    def _tell_stats(self, career: Career, notes: list[str]) -> None:
        if not career.matches:
            return self._tell("stats", lead=notes, sections=[], drill=False, finished=True)
        stats = career.stats()
        lead = [stats_words.scope(len(career.matches), career.matches[-1].played.started), *notes]
        if stats.unreviewed:
            lead.append(stats_words.still_unreviewed(stats.unreviewed))
        sections = [
            section._asdict() | {"bars": [bar._asdict() for bar in section.bars]}
            for section in (*stats_words.counted(stats), *stats_words.judged(stats))
        ]
        drill, finished = bool(stats.habits), not stats.unreviewed
        self._tell("stats", lead=lead, sections=sections, drill=drill, finished=finished)

    def _begin_drill(self) -> Iterator[float]:
        career, _notes = self._career(Selection())
        drill = Drill(career, USUAL_COUNT)
        for done in self._review_each(career, drill.wanted()):
            if done is not None:
                yield done
            elif not drill.wanted():
                break
        drill.begin()
        self._drill = drill
        self._set_position()

    def _set_position(self) -> None:
        drill = self._drill
        assert drill
        if position := drill.next_position():
            heading = drill_words.heading(len(drill.results) + 1, drill.count)
            self._ask(position, heading, drill_words.question(position))
        elif drill.count:
            ready = drill.ready
            self._tell("drilled", text=drill_words.closing(drill.results, ready), again=ready > 0)
        else:
            nothing = drill_words.nothing_to_drill(bool(drill.career.matches), drill.resting)
            self._tell("drilled", text=nothing, again=False)

    def _ask(self, position: Position, heading: str, question: str) -> None:
        self._position = position
        told = {"show": "position", "heading": heading, "drill": bool(self._drill)}
        self._post(names_isolated(told | asked(position, question), position.names))

    def _pick(self, option: int | None) -> None:
        """None asks for the answer. A second tap finds no position, and is passed over."""
        position, self._position = self._position, None
        if position is None:
            return
        choice = None if option is None else position.view.legal[option]
        told = {"show": "answer", "options": valued(position.decision, choice)}
        self._post(names_isolated(told | self._answer(position, choice), position.names))

    def _answer(self, position: Position, choice: Choice | None) -> Json:
        if choice is None:
            lead, *rest = review_words.commentary(position.decision, position.names)
            return {"right": None, "lead": lead, "detail": joined(*rest)}
        if self._drill:
            graded = self._drill.answer(position, choice)
            lead, *rest = review_words.after_trying(graded.answer, position.decision)
            lead, rest = (
                joined(drill_words.verdict(graded), lead),
                [*rest, drill_words.schedule(graded)],
            )
            return {"right": graded.right, "lead": lead, "detail": joined(*rest)}
        answer = position.tried(choice)
        lead, *rest = review_words.after_trying(answer, position.decision)
        return {"right": not answer.mistake, "lead": lead, "detail": joined(*rest)}
