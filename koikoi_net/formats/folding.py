"""A name as a search sees it. A server stores these, so a change here needs a migration."""

import unicodedata

# Spaces, dashes, controls, invisible characters and accents.
_IGNORED_CATEGORIES = {"Zs", "Zl", "Zp", "Pd", "Cc", "Cf", "Cs", "Mn", "Me"}
# Apostrophes of every kind, and what people put between the parts of a name.
_IGNORED = "'`‘’‛′ʹʻʼʽʾʿ.,_·・‧•"
# Unicode does not take these apart, but people type them as plain letters.
_PLAIN = {
    "ø": "o",
    "ł": "l",
    "đ": "d",
    "ð": "d",
    "ħ": "h",
    "ı": "i",
    "æ": "ae",
    "œ": "oe",
    "þ": "th",
}
_KATAKANA = [*range(ord("ァ"), ord("ヶ") + 1), ord("ヽ"), ord("ヾ")]
_TABLE = (
    str.maketrans(_PLAIN)
    | dict.fromkeys(map(ord, _IGNORED))
    | {code: code - ord("ァ") + ord("ぁ") for code in _KATAKANA}
)
# They look like accents, but が is another syllable than か.
_VOICING = "\u3099\u309a"


def as_searched(name: str) -> str:
    apart = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    kept = (c for c in apart if c in _VOICING or unicodedata.category(c) not in _IGNORED_CATEGORIES)
    return unicodedata.normalize("NFC", "".join(kept).translate(_TABLE))
