"""Which name was meant by one that is typed, and whether two could be taken for each other."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache

from koikoi_net.formats.folding import as_searched

# Besides spaces and format characters, these draw nothing: the rest of Unicode's default
# ignorable code points, and the blank Braille pattern.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\ufff8\U000e0000-\U000e0fff]"
)


def folded(name: str) -> str:
    """Without its case, its width, its spaces and whatever is invisible."""
    return unicodedata.normalize("NFKC", _visible(name).casefold())


def names_meant(typed: str, names: Iterable[str]) -> list[str]:
    """The name itself if it is among them, or else each that a search would take for all of it.

    Names that differ only as `folded` allows count as one.
    """
    distinct = {folded(name): name for name in sorted(set(names), reverse=True)}
    if exact := distinct.get(folded(typed)):
        return [exact]
    return sorted(
        name for name in distinct.values() if as_searched(name) == as_searched(typed) != ""
    )


def look_alike(first: str, second: str) -> bool:
    return folded(first) == folded(second) or not _shapes(first).isdisjoint(_shapes(second))


def _visible(name: str) -> str:
    plain = _BLANK.sub("", unicodedata.normalize("NFKC", name))
    return "".join(c for c in plain if not c.isspace() and unicodedata.category(c) != "Cf")


@lru_cache(maxsize=4096)
def _shapes(name: str) -> frozenset[str]:
    """Cyrillic В looks like B, but в not like b. So case is dropped both first and last."""
    # NFKC turns a few letters into others of another shape, such as the Greek ϲ into ς.
    spellings = (folded(name), _skeleton(_visible(name)), _skeleton(name))
    # I has become l, so i must too.
    return frozenset(_skeleton(folded(text)).replace("i", "l") for text in spellings)


def _skeleton(text: str) -> str:
    """As in Unicode's UTS #39: each character becomes the one that stands for its shape."""
    return unicodedata.normalize(
        "NFD", "".join(map(_prototype, unicodedata.normalize("NFD", text)))
    )


def _prototype(character: str) -> str:
    # The table lists a prototype under each of its look-alikes, and all of them under it.
    table = _look_alikes()
    others = table.get(character, [])
    if len(others) != 1:
        return character
    if len(table[others[0]]) > 1 or len(others[0]) > 1:
        return others[0]
    return min(character, others[0])


@cache
def _look_alikes() -> dict[str, list[str]]:
    from confusable_homoglyphs.confusables import confusables_data  # slow to load

    # It sets right-to-left letters between direction marks.
    return {
        character.strip("\u200e"): [other["c"].strip("\u200e") for other in others]
        for character, others in confusables_data.items()
    }
