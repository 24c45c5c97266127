import codecs

import pytest

from simcore.errors import InputError
from simcore.userfiles import MAX_BYTES, locate, parse_toml, read_toml

TEXT = '# True “story”\n["Café"]\nnote = "Say “True”"\nbanned = true\n'
DATA = {"Café": {"note": "Say “True”", "banned": True}}


def read(tmp_path, raw):
    (tmp_path / "my rules.toml").write_bytes(raw)
    return read_toml(tmp_path / "my rules.toml")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_and_line_ends_read_alike(tmp_path, encoding, end):
    assert read(tmp_path, TEXT.replace("\n", end).encode(encoding)).data == DATA


def test_editors_habits_are_undone_outside_strings():
    text = '[“ Cafe\u0301 ”]\nnote\u00a0= " Say “True” "\nbanned = TRUE\n'
    assert parse_toml(text, "x").data == DATA


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (b"a = 1\n[Tar Pits]\n", r'(?s)my rules.toml, line 2: .*\["Tar Pits"\]'),
        (b"a = 1\nb = one\n", r"(?s)line 2: .*Put text in quotes"),
        (b"a = 1\na = 2\n", r"(?s)line 2: .*only once"),
        (b'a = 1\n"a " = 2\n', "given twice"),
        (b"a = [1,\n", "line 1"),
        (b"#" * (MAX_BYTES + 1), "larger than the limit"),
        (b"a = " + b"[" * 5000 + b"]" * 5000, "nested"),
        (b"a." * 400_000 + b"a = 1", "nested"),
        (b"a = " + b"9" * 5000, "too many digits"),
        (b"PK\3\4\0\0\0\0\0\0", "not a text file"),
        (codecs.BOM_UTF16_LE + b"a", "not a text file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_name_the_cause(tmp_path, raw, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, raw)


@pytest.mark.parametrize("name", ["absent.toml", "."])
def test_unreadable_paths_are_named(tmp_path, name):
    with pytest.raises(InputError, match="cannot read this file"):
        read_toml(tmp_path / name)


def test_locate_follows_keys_values_and_table_numbers():
    document = parse_toml('# power\n[[card]]\nname = "A"\npower = 1\n[[card]]\nname = "Big B"\nPower = 2\n', "f.toml")
    assert locate(document, "card", 0, "power") == "f.toml, line 4"
    assert locate(document, "card", 1, "power") == locate(document, "big b", "power") == "f.toml, line 7"
    assert locate(document, "card", 1, "absent") == "f.toml, line 5"
    assert locate(document, "absent") == "f.toml"
