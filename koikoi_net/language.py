"""The language that is being spoken, and gettext in it.

It is English unless a command or a web request says otherwise, so programs always get English.
Call `_` when a sentence is needed, never as a module loads; `N_` marks one that is kept in a table.
"""

import gettext
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

ENGLISH = "en"
DOMAIN = "koikoi"
CATALOGUES = Path(__file__).parent / "wording" / "catalogues"

_TAG = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4})\b)?(?:[-_]([a-z]{2})\b)?(?![a-z])")
_TRADITIONAL_REGIONS = ("tw", "hk", "mo")

_spoken = ContextVar("language", default=ENGLISH)


def _(message: str) -> str:
    return _catalogue(_spoken.get()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(_spoken.get()).ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a word or two that mean different things in different places."""
    return _catalogue(_spoken.get()).pgettext(context, message)


def N_(message: str) -> str:
    return message


def per_language(function: Callable[P, T]) -> Callable[P, T]:
    """`functools.cache` for what holds translated words."""
    cached = cache(lambda catalogue, *args, **kwargs: function(*args, **kwargs))
    return wraps(function)(lambda *args, **kwargs: cached(_catalogue(spoken()), *args, **kwargs))


def spoken() -> str:
    """A tag as the web writes it, such as `ja` or `zh-Hant`."""
    return _spoken.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """`language` is one of `languages()`. Tasks and trio's threads inherit it."""
    token = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(token)


def speak(language: str) -> None:
    """From now on, in a browser's worker, which has one reader for all its life."""
    _spoken.set(language)


@cache
def languages() -> tuple[str, ...]:
    """English, and each language that has a catalogue."""
    found = CATALOGUES.glob(f"*/LC_MESSAGES/{DOMAIN}.mo")
    return ENGLISH, *sorted(path.parents[1].name.replace("_", "-") for path in found)


def own_name(language: str) -> str:
    with speaking(language):
        # Translators: the name of your own language, in that language.
        return pgettext("the name of this language", "English")


def best_language(wishes: Iterable[str]) -> str | None:
    """The first wish that can be met. `ja_JP.UTF-8`, `zh-TW` and `zh-Hans-CN` are all wishes."""
    for wish in wishes:
        if not (parts := _TAG.match(wish.strip().lower().replace("_", "-"))):
            continue
        language, script, region = parts.groups()
        if language == "zh" and not script:
            script = "hant" if region in _TRADITIONAL_REGIONS else "hans"
        if language == ENGLISH:
            return ENGLISH
        ours = {tag.lower(): tag for tag in languages()}
        for tag in (f"{language}-{script}", f"{language}-{region}", language):
            if tag in ours:
                return ours[tag]
    return None


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    return gettext.translation(DOMAIN, CATALOGUES, [language.replace("-", "_")])
