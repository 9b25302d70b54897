"""Rules, settings and records read the same however people save them."""

import json
import os

import pytest

from koikoi_net.formats.errors import BadRulesFile, MalformedRecord, UnreadableFile
from koikoi_net.formats.record_files import find_records
from koikoi_net.formats.rule_files import load_rules, parse_rules
from koikoi_net.game.rules import PRESETS
from koikoi_net.storage.config import Config, read_config, write_setting
from koikoi_net.storage.errors import BadConfig
from tests.support.matches import GENERATED_RECORDS

RULES = 'extends = "sdin"\nrounds = 6  # 花札\nmust_match = true\n\n[points]\nhanami = 3\n'
MEANT = PRESETS["sdin"].changed({"rounds": 6, "must_match": True, "points.hanami": 3})
RECORDS = [json.loads(line) for line in GENERATED_RECORDS.read_text().splitlines()[:2]]

SAVED_AS = {
    "utf-8": lambda text: text.encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "carriage returns": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "  \n\n ")).encode(),
}
saved = pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)


@saved
def test_rules_files(save):
    assert parse_rules(save(RULES)) == MEANT


@saved
def test_settings(save, tmp_path):
    (path := tmp_path / "config.toml").write_bytes(save('Name = " 花子 "\n'))
    assert read_config(path) == Config(name="花子")


@saved
@pytest.mark.parametrize(
    "text",
    [
        "".join(json.dumps(record) + "\n" for record in RECORDS),
        "\n".join(json.dumps(record, indent=2) for record in RECORDS),
        json.dumps(RECORDS),
        json.dumps(RECORDS, indent=2),
    ],
    ids=["one a line", "pretty", "array", "pretty array"],
)
def test_records(save, text):
    assert [found.value for found in find_records(save(text))] == RECORDS


def test_names_and_values_may_have_any_case_and_stray_spaces():
    typed = 'EXTENDS = " Sdin "\n" Rounds" = "6"\nMust-Match = "Yes"\n[Points]\nHanami = 3.0\n'
    assert parse_rules(typed.encode()) == MEANT


def test_a_rules_file_may_be_typed_with_an_input_method():
    typed = "ｅｘｔｅｎｄｓ　＝　“ｓｄｉｎ”\nrounds＝６　＃ 花札\n"
    typed += "ｍｕｓｔーｍａｔｃｈ＝ｙｅｓ\n［points］\nhanami = ３"
    assert parse_rules(typed.encode()) == MEANT


@pytest.mark.parametrize("yes", ["True", "yes  # club rule", "ON"])
def test_words_in_a_rules_file_need_no_quotes(yes):
    assert parse_rules(RULES.replace('"', "").replace("true", yes).encode()) == MEANT


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\nmust_mach = true", "line 2: unknown option 'must_mach'; the nearest is must_match"),
        ("hanami = 3", "line 1: unknown option 'hanami'; the nearest is points.hanami"),
        ("# nothing\n", "empty"),
        ("[points]\nrounds = 6", r"line 2: rounds is not a yaku; put it above \[points\]"),
        ("rounds = 0", "line 1: rounds must be a whole number from 1 to 120, not 0"),
        ("rounds = true", "line 1: rounds must be a whole number"),
        ("comeback = 1", "line 1: comeback must be true or false"),
        ("rounds = 3\nRounds = 4", "line 2: rounds is given twice"),
        ("rounds = 3\nrounds = 4", "not valid TOML.*line 2"),
        ("[points]\n\ngoko = 101", "line 3: points.goko must be"),
        ('extends = "house"', "line 1: unknown preset 'house'"),
        ("rounds = " + "9" * 5000, "far too long"),
        ("rounds = " + "[" * 5000, "nested too deeply"),
        ("\n" + "a." * 32_000 + "a=1", "line 2 has far too many dots"),
        ("[" + '"a" . ' * 9000 + "a]", "line 1 has far too many dots"),
        ("a．" * 16_000 + "a=1", "far too many dots"),
        ("\n# caf\udce9", "line 2 is not UTF-8"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_in_a_rules_file_is_given_its_line(text, cause):
    with pytest.raises(UnreadableFile, match=cause):
        parse_rules(text.encode(errors="surrogateescape"))


def test_what_is_no_rules_file_is_refused_at_once(tmp_path):
    (tmp_path / "large.toml").write_bytes(b"#" * 70_000)
    causes = {
        tmp_path: "folder",
        tmp_path / "large.toml": "64 KiB",
        tmp_path / "no.toml": "no such",
    }
    if os.path.exists("/dev/zero"):
        causes["/dev/zero"] = "device"
    for path, cause in causes.items():
        with pytest.raises(BadRulesFile, match=cause):
            load_rules(str(path))


def test_a_broken_line_does_not_hide_the_records_after_it():
    line = json.dumps(RECORDS[0])
    text = f'{line}\n{line[:50]}\n\n{{"rules": 1, "rules": 2}}\n{line}\n'
    first, broken, repeated, last = find_records(text.encode())
    assert [found.line for found in (first, broken, repeated, last)] == [1, 2, 4, 5]
    assert first.value == last.value == RECORDS[0]
    with pytest.raises(MalformedRecord, match="not valid JSON at line 2"):
        broken.check()
    with pytest.raises(MalformedRecord, match="'rules' is given twice"):
        repeated.check()


@pytest.mark.parametrize("window", [1, 7, 100])
def test_records_and_faults_are_the_same_wherever_the_window_ends(monkeypatch, window):
    def read():
        return list(find_records(text.encode()))

    pretty = json.dumps(RECORDS[0], indent=0)
    text = (
        f'{pretty}\n{{"a": 1}} 1234.5e3 true {{"b": "\\u3042", x}}\n{{"c":\n\n nul}}\n{{"d": "cut'
    )
    whole = read()
    places = [found.problem.split(":")[0] for found in whole if found.problem]
    first = pretty.count("\n") + 2
    faults = [(first, 40), (first + 3, 2), (first + 4, 7)]
    assert places == [f"not valid JSON at line {line}, column {at}" for line, at in faults]
    monkeypatch.setattr("koikoi_net.formats.record_files._FIRST_WINDOW", window)
    assert read() == whole


def test_setting_one_value_keeps_the_rest_of_the_file(tmp_path):
    (path := tmp_path / "config.toml").write_text(
        '# mine\nNAME = "Old"\nrelay = "http://a"  # club\n'
    )
    write_setting(path, "name", 'A "quoted"　\\ name')
    assert read_config(path) == Config(name='A "quoted"　\\ name', relay="http://a")
    assert "# mine" in path.read_text()
    assert "# club" in path.read_text()


@pytest.mark.parametrize(
    "text", ['token = ["hunter2"]', "token = hunter2", 'token = "hunter2\\n!"']
)
def test_an_error_never_repeats_the_token(tmp_path, text):
    (path := tmp_path / "config.toml").write_text(text)
    with pytest.raises(BadConfig, match="line 1") as raised:
        read_config(path)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("above", ["```json", "// exported on Friday"])
def test_words_above_the_records_are_given_their_place(above):
    with pytest.raises(UnreadableFile, match="what comes before line 2 is not a JSON record"):
        find_records(f"{above}\n{json.dumps(RECORDS[0])}".encode())


def test_a_decision_may_be_typed_with_an_input_method():
    text = json.dumps(RECORDS[0])
    wide = text.replace('"stop"', '"ｓｔｏｐ"').replace('"koikoi"', '"ｋｏｉーｋｏｉ"')
    (meant,), (typed,) = (find_records(each.encode()) for each in (text, wide))
    assert wide != text and typed.check() == meant.check()
