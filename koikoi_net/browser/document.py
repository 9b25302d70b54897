"""The page itself: every screen, with all the sentences that need no engine."""

from collections.abc import Mapping
from functools import cache

from jinja2 import Environment

from koikoi_net.bots.levels import LEVELS
from koikoi_net.browser import deck
from koikoi_net.browser.presenter.guide import guide_to
from koikoi_net.browser.presenter.lobby import bot_label, rules_told
from koikoi_net.game import cards
from koikoi_net.game.rules import OPTIONS, PRESETS, STANDARD
from koikoi_net.language import languages, own_name
from koikoi_net.link.chat import MAX_CHAT, Phrase
from koikoi_net.safe_text import MAX_NAME_LENGTH
from koikoi_net.text import joined
from koikoi_net.viewer.frames import Json
from koikoi_net.viewer.templating import environment
from koikoi_net.wording.cards import motif
from koikoi_net.wording.lesson import lesson_steps, lesson_title
from koikoi_net.wording.opponent import phrase_text
from koikoi_net.wording.rules import preset_name, statement
from koikoi_net.wording.table import resignation

# About ten minutes.
_SUGGESTED = STANDARD.changed({"rounds": 3})
# The cards after which a player is named, until they type a name.
_NAMESAKES = cards.parse_cards("1-1 2-1 4-1 7-1 8-1 10-1 11-2 12-1")


def render(
    files: str,
    config: Json,
    fetch_command: str | None = None,
    *,
    alternates: Mapping[str, str] | None = None,
    served_by_opponent: bool = False,
    archive: str | None = None,
    checker: str | None = None,
    app: tuple[str, str] | None = None,
    policy: str | None = None,
) -> str:
    """In the spoken language. Every address is relative to the page.

    `files` holds `page/` and `viewer/`, and `config` is for the engine. `fetch_command` says that
    there is no runtime. `alternates` are the page's addresses by language, `archive` is a
    server's front page, and `checker` the page that checks a file. `app` has the addresses of a
    manifest and a service worker. `policy` is for an exported copy, whose host sends none.
    """
    addresses = alternates or {tag: f"?lang={tag}" for tag in languages()}
    page = _templates().get_template("play.html")
    return page.render(
        root="",
        page_files=f"{files}/page/",
        viewer_files=f"{files}/viewer/",
        deck={"href": f"{files}/page/deck.svg", "across": deck.ACROSS, "down": deck.DOWN},
        config=config,
        fetch_command=fetch_command,
        languages=_named(addresses),
        served_by_opponent=served_by_opponent,
        archive=archive,
        checker=checker,
        app=app,
        policy=policy,
        suggested=_SUGGESTED,
        told=rules_told(_SUGGESTED),
        data={
            "guide": guide_to(_SUGGESTED),
            "presets": {name: rules.options() for name, rules in PRESETS.items()},
            "names": [motif(card).title() for card in _NAMESAKES],
        },
        phrases={phrase.value: phrase_text(phrase) for phrase in Phrase},
    )


def render_checker(alternates: Mapping[str, str], **values: object) -> str:
    """An exported copy's page for checking files, which has no archive to publish them in."""
    page = _templates().get_template("checker/page.html")
    return page.render(root="", archive=None, languages=_named(alternates), **values)


def _named(addresses: Mapping[str, str]) -> dict[str, tuple[str, str]]:
    return {tag: (own_name(tag), address) for tag, address in addresses.items()}


@cache
def _templates() -> Environment:
    templates = environment("koikoi_net.browser")
    templates.globals.update(
        LEVELS=LEVELS,
        OPTIONS=OPTIONS,
        MAX_CHAT=MAX_CHAT,
        MAX_NAME_LENGTH=MAX_NAME_LENGTH,
        bot_label=bot_label,
        code_of=cards.code,
        month_of=cards.month,
        joined=joined,
        lesson_steps=lesson_steps,
        lesson_title=lesson_title,
        preset_name=preset_name,
        resignation=resignation,
        statement=statement,
    )
    return templates
