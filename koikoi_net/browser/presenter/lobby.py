"""The screens before a match: the home, the rules, an invite and an offer."""

from collections.abc import Iterable

from koikoi_net.bots.names import practice_level
from koikoi_net.browser.presenter.desk import Claim, Kept, Reach
from koikoi_net.browser.presenter.guide import guide_to
from koikoi_net.formats.rule_options import find_preset, with_options
from koikoi_net.game.rules import OPTIONS, Rules
from koikoi_net.language import _
from koikoi_net.link.news import Offer, Remark
from koikoi_net.text import joined
from koikoi_net.viewer.frames import Json
from koikoi_net.wording.causes import link_text
from koikoi_net.wording.opponent import is_doubtful, record, who
from koikoi_net.wording.rules import rule_sections, rules_title, statement


def rules_from(form: Json) -> Rules:
    return with_options(find_preset(form["preset"]), form["options"].items())


def rules_told(rules: Rules) -> Json:
    statements = {option: statement(rules, option) for option in OPTIONS}
    return {"title": rules_title(rules), "statements": statements}


def bot_label(level: str) -> str:
    """In the reader's language, which a log's name for it is not."""
    return {"random": _("Random bot"), "easy": _("Easy bot"), "normal": _("Normal bot")}[level]


def home(matches: Iterable[Kept]) -> Json:
    return {"matches": [_kept(match) for match in matches]}


def _kept(match: Kept) -> Json:
    if match.opponent is None:
        return {"id": match.id, "title": _("Your invite"), "detail": rules_title(match.rules)}
    detail = _("Round {round} of {rounds}. You have {ours}, and they have {theirs}.").format(
        round=max(match.round, 1),
        rounds=match.rules.rounds,
        ours=match.totals[0],
        theirs=match.totals[1],
    )
    level = practice_level(("", match.opponent))
    title = _("Against {name}").format(name=bot_label(level) if level else match.opponent)
    return {"id": match.id, "title": title, "detail": detail}


def invite(link: str) -> Json:
    import segno  # only a host needs it

    rows = list(segno.make_qr(link, error="l").matrix_iter())
    return {"link": link, "code": ["".join(map(str, row)) for row in rows]}


def invited(claim: Claim) -> Json:
    if claim.rules is None:
        return {"name": claim.name}
    return {"name": claim.name, "terms": rules_title(claim.rules), "guide": guide_to(claim.rules)}


def bears_out(offer: Offer, claim: Claim) -> bool:
    """Whether the guest has seen all that the offer would tell them, and so has agreed already."""
    same = (offer.opponent.name, offer.rules) == (claim.name, claim.rules)
    return same and not is_doubtful(offer.opponent)


def offered(offer: Offer) -> Json:
    return {
        "name": offer.opponent.name,
        "who": joined(who(offer.opponent), record(offer.opponent)),
        "doubtful": is_doubtful(offer.opponent),
        "rules": rule_sections(offer.rules),
        "guide": guide_to(offer.rules),
    }


def reaching(state: Reach) -> str:
    match state:
        case "waiting":
            return _("Waiting for your friend...")
        case "dialling":
            return _("Reaching your friend...")
        case "absent":
            advice = _("Keep this page open. If the invite is old or closed, ask for a new link.")
            return joined(link_text(Remark.HOST_AWAY, {}), advice)
        case "older":
            return _("Your friend's koikoi is too old to play a browser. Send them this:")
        case "offline":
            return _("The server cannot be reached. Check your connection; this page keeps trying.")


def for_an_older_terminal() -> str:
    return _("I am playing in a browser, which your koikoi is too old for. Please upgrade it.")
