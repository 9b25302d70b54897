import pytest

from koikoi_net.terminal.lines import wrapped


@pytest.mark.parametrize(
    ("sentence", "lines"),
    [
        ("", [""]),
        ("Aki  wins by 5 points", ["Aki  wins", "by 5", "points"]),
        ("山田太郎 wins by 5", ["山田太郎", "wins by 5"]),
        ("see /a/long/path-name now", ["see", "/a/long/path-name", "now"]),
    ],
)
def test_a_sentence_is_wrapped_by_cells_and_only_at_spaces(sentence, lines):
    assert wrapped(sentence, 10) == lines
