"""Which language a command speaks. No locale need be installed: only its name is read."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from koikoi_net.errors import Exit, Failure, KoiKoiError
from koikoi_net.language import ENGLISH, best_language, languages, own_name
from koikoi_net.storage.home import Home
from koikoi_net.text import listed, quoted

_NO_LANGUAGE = ("C", "POSIX")
# What macOS's Terminal and shell, or Cygwin, put in LANG when nobody has chosen a locale.
_STAND_INS = ("", "UTF-8", "C.UTF-8", "C.UTF8")


def chosen_language() -> str:
    language = _asked_for() or _configured() or best_language(system_wishes()) or ENGLISH
    try:
        own_name(language).encode(sys.stdout.encoding or "utf-8")
    except UnicodeError:
        return ENGLISH  # better than a screen of escapes
    return language


def system_wishes() -> list[str]:
    """As gettext reads the variables. Without them, macOS and Windows have a setting."""
    wishes = os.environ.get("LANGUAGE", "").split(":")
    insisted = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES")
    locale = insisted or os.environ.get("LANG", "")
    setting = {"darwin": _macos_wishes, "win32": _windows_wishes}.get(sys.platform)
    if setting and not insisted and locale.upper() in _STAND_INS:
        return wishes + setting()
    return [] if locale.partition(".")[0] in _NO_LANGUAGE else [*wishes, locale]


def _asked_for() -> str | None:
    if not (wish := os.environ.get("KOIKOI_LANG", "").strip()):
        return None
    if language := ENGLISH if wish in _NO_LANGUAGE else best_language([wish]):
        return language
    hint = f"set it to {listed(list(languages()), 'or')}"  # no language has been chosen yet
    raise Failure(f"KOIKOI_LANG cannot be {quoted(wish)}", hint, Exit.USAGE)


def _configured() -> str | None:
    with suppress(KoiKoiError, OSError):  # a command that needs the settings will say so
        return Home.locate().config().language
    return None


def _macos_wishes() -> list[str]:
    import plistlib

    with suppress(Exception):  # a damaged file can raise nearly anything
        preferences = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
        return list(map(str, plistlib.loads(preferences.read_bytes())["AppleLanguages"]))
    return []


def _windows_wishes() -> list[str]:
    import ctypes
    import locale

    identifier = getattr(ctypes, "windll").kernel32.GetUserDefaultUILanguage()  # noqa: B009
    return [locale.windows_locale.get(identifier, "")]
