"""Telling a key from a word. People type words at a table, and end them with Enter."""

from math import inf

from koikoi_net.text import narrowed

# Letters any closer together than this many seconds belong to one word.
WORD_GAP = 0.5
# The name of an Enter that came in a burst of text. It may send a line, but never makes a move.
PASTED_ENTER = "pasted_enter"
# What Japanese and Chinese input methods make of these keys, besides their full-width forms.
_INPUT_METHOD_MARKS = str.maketrans("・、「」【】", "//[][]")


def folded(key: str) -> str:
    """`Q` and `ｑ` are `q`. Keys that type nothing have longer names, such as `enter`."""
    if len(key) > 1:
        return key
    twin = narrowed(key).translate(_INPUT_METHOD_MARKS).lower()
    return "space" if twin == " " else twin if len(twin) == 1 else key


def types_text(key: str) -> bool:
    return len(key) == 1 or key == "space"


class Typing:
    """A word is letters in quick succession, or any letter that means nothing on this screen.

    It lasts until a key that types nothing. If that key is Enter, it belongs to the word.
    """

    def __init__(self) -> None:
        self._in_word = False
        self._last, self._last_at = "", -inf

    def admits(self, key: str, now: float) -> bool:
        """Whether this key is meant as a key."""
        last, soon = self._last, now - self._last_at < WORD_GAP
        if key == "enter" and (self._in_word or (last == key and soon)):  # or blank lines after it
            self.word_ended(now)
            return False
        if not types_text(key):
            self.reset()
            return True
        follows = soon and (self._in_word or (len(last) == 1 and last.isalpha()))
        # A key that is pressed again and again is still that key.
        admitted = not follows or key == last
        self._in_word |= follows
        self._last, self._last_at = key if admitted else "", now
        return admitted

    def meant_nothing(self, key: str) -> bool:
        """Whether that begins a word. Spaces and digits are often just early."""
        stray = len(key) == 1 and not key.isdigit()
        self._in_word |= stray
        return stray

    def pasted(self) -> None:
        self._in_word = True

    def word_ended(self, now: float) -> None:
        self._in_word, self._last, self._last_at = False, "enter", now

    def reset(self) -> None:
        self._in_word, self._last, self._last_at = False, "", -inf
