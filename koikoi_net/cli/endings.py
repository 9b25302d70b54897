"""What a player is told when a match ends, well or badly."""

from functools import partial

from koikoi_net.cli.output import explained, for_shell
from koikoi_net.cli.reviewing import print_summary, reviewed
from koikoi_net.cli.routes import RouteFlags
from koikoi_net.coaching.luck import luck_of
from koikoi_net.errors import Exit, Failure
from koikoi_net.language import _
from koikoi_net.link.errors import Diverged, PeerAbsent
from koikoi_net.link.people import Opponent
from koikoi_net.play.frontend import Ending, Left
from koikoi_net.protocol.errors import Cheat
from koikoi_net.storage.errors import CannotWrite
from koikoi_net.storage.friends import Friends
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_file import MatchFile
from koikoi_net.storage.reviews import review_of
from koikoi_net.terminal.lines import flowing_columns, say, say_all
from koikoi_net.terminal.plain.board import score_sheet
from koikoi_net.text import joined
from koikoi_net.wording import opponent as wording
from koikoi_net.wording.causes import why
from koikoi_net.wording.match import outcome
from koikoi_net.wording.names import names_at_table, names_in
from koikoi_net.wording.next_step import next_practice
from koikoi_net.wording.verdicts import accusation, technical_fault


def print_ending(ending: Ending) -> None:
    log = ending.log
    names = names_at_table(log.header, ending.seat, ending.opponent)
    if results := log.match.results:
        say(*score_sheet(results, names), "")
    say(joined(_("Valid."), outcome(log.match, names)))
    if ending.opponent:
        _print_after_a_friend(ending, ending.opponent)
    else:
        _print_after_practice(ending)


def _print_review(ending: Ending) -> None:
    log = ending.log
    found = reviewed(partial(review_of, Home.locate(), log))
    luck, replay = luck_of(log.record(), found), f"koikoi replay {log.header.id[:8]}"
    say("")
    names = names_at_table(log.header, ending.seat, ending.opponent)
    print_summary(found, luck, names, ending.seat, replay)
    say("")


def _print_after_practice(ending: Ending) -> None:
    match, seat = ending.log.match, ending.seat
    short = ending.log.header.id[:8]
    _print_review(ending)
    commands = [
        [f"koikoi replay {short}", _("watch it again, with both hands showing")],
        ["koikoi drill", _("practise your mistakes until you get them right")],
        ["koikoi stats", _("see whether you are getting better")],
    ]
    say(*flowing_columns(commands))
    say_all(filter(None, [next_practice(match, seat, ending.level)]))


def _print_after_a_friend(ending: Ending, opponent: Opponent) -> None:
    short = ending.log.header.id[:8]
    say(_("Every move was signed, and every shuffle and card was checked as you played."))
    _print_review(ending)
    say(_("The log holds no secrets, and anyone can check it:"), f"  {ending.log_path}")
    commands = [
        [f"koikoi review {short}", _("see where it was won and lost")],
        [f"koikoi replay {short}", _("watch it again, with both hands showing")],
        [f"koikoi verify {short} --explain", _("see each deal proved")],
        [f"koikoi upload {short}", _("share it through a replay server")],
    ]
    say(*flowing_columns(commands), "")
    if wording.is_doubtful(opponent):
        say_all(wording.introduction(opponent))
    elif record := wording.record(opponent):
        say(record)
    if ending.meet_as:
        say(*_next_time(ending.meet_as, opponent))
    if not ending.acknowledged:
        say(_("Your friend has not confirmed the last entry. If theirs is unfinished, both run:"))
        say(f"  koikoi resume {short}")


def _next_time(name: str, opponent: Opponent) -> tuple[str, str]:
    command = f"  koikoi play {for_shell(name)}"
    known = {friend.fingerprint: friend.relay for friend in Friends(Home.locate()).all()}
    try:
        RouteFlags().for_friend(known.get(opponent.fingerprint))
    except Failure:  # nowhere to meet
        text = _("To meet again with no invite, you need a relay that both of you can reach:")
        return text, f"{command} --relay URL"
    return _("Next time you need no invite. Your friend types your name, and you type:"), command


def failure_of(error: BaseException, file: MatchFile | None) -> Failure:
    """As `explained`, and with what it means for the stored match."""
    if not file:
        return explained(error)
    stored = file.stored
    path, resume = for_shell(stored.log_path), f"koikoi resume {stored.id}"
    go_on = _("continue it with: {command}").format(command=resume)
    match error:
        case Cheat():
            names = names_in(file.header)
            deed = joined(accusation(error.fault, names), technical_fault(error.fault))
            message = _("the match is stopped. {accusation}").format(accusation=deed)
            hint = _("send this file to anyone, and koikoi verify will show them the same: {path}")
            return Failure(message, hint.format(path=path), Exit.INVALID)
        case Diverged():
            hint = _("get their log, and see who signed two histories: {command}")
            command = f"koikoi verify {path} THEIRS"
            return Failure(why(error), hint.format(command=command), Exit.INVALID)
        case KeyboardInterrupt():
            return Failure(_("interrupted; the match is unfinished"), go_on, Exit.INTERRUPTED)
        case Left() | PeerAbsent():
            message = _("the match is unfinished: {cause}").format(cause=why(error))
            return Failure(message, go_on, Exit.INCOMPLETE)
        case CannotWrite():
            hint = _("free some space, or check the folder's permissions, then run: {command}")
            return Failure(str(error), hint.format(command=resume), Exit.LOCAL)
        case _:
            return explained(error)
