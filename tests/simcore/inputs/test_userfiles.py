import pytest

from simcore.errors import InputError
from simcore.inputs.userfiles import MAX_BYTES, locate, parse_toml, read_toml

TEXT = '# True “story”\n["Café"]\nnote = "Say “True”"\nbanned = true\n'
DATA = {"Café": {"note": "Say “True”", "banned": True}}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"]


def read(tmp_path, raw):
    (tmp_path / "my rules.toml").write_bytes(raw)
    return read_toml(tmp_path / "my rules.toml")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_encodings_and_line_ends_read_alike(tmp_path, encoding, end):
    assert read(tmp_path, TEXT.replace("\n", end).encode(encoding)).data == DATA


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_short_files_with_few_unusual_letters_read_rightly(tmp_path, encoding):
    names = ["Niño", "é", "Æsir", "€5", "½×°", "ÀÉÎÕÜ", "Nature’s Claim", "†‡•"]
    for name in names if encoding == "cp1252" else [*names, "笑臉", "Łódź", "★★★★★", "😀"]:
        for text in (f'a="{name}"', f'a = "{name}"\n', f'# coding: cp1252 {"#" * 70}\na = "{name}"\n'):
            assert read(tmp_path, text.encode(encoding)).data == {"a": name}


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_bom_gives_the_byte_order(tmp_path, encoding):
    assert read(tmp_path, f"\ufeff{TEXT}".encode(encoding)).data == DATA


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('"Ants”', "Ants"),
        ('“Ants"', "Ants"),
        ("”Ants”", "Ants"),
        ("„Ants“  # ”", "Ants"),
        ("'Ants’", "Ants"),
        ("‘Nature’s Claim’", "Nature’s Claim"),
        ('["Ants”, "Bees”, ‘Wasps’]', ["Ants", "Bees", "Wasps"]),
        ("−1", -1),
        ("[–1.5, —2, 1e−1]", [-1.5, -2, 0.1]),
        ('"−1"', "-1"),
        ('"–Ants” – “Bees’ −1"', "–Ants” – “Bees’ −1"),
        ("'“a”, \"b'", '“a”, "b'),
    ],
)
def test_typographic_quotes_and_minus_signs_mean_the_plain_ones(written, meant):
    assert parse_toml(f"smash–up = {written}\n", "x").data == {"smash-up": meant}


def test_a_block_pasted_from_markdown_reads_and_keeps_its_line_numbers():
    document = parse_toml(f"\n```toml\n{TEXT}```\n", "x")
    assert (document.data, locate(document, "banned")) == (DATA, "x, line 6")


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
        ("a = 1".encode("utf-16-le"), "encoding is unknown. Save it as text, in UTF-8"),
        (b"a = '\x81\xff'", "encoding is unknown"),
        ("a = 1\nb = “Ants\n".encode(), "(?s)line 2: .*stray “, U.201C left double quotation mark.*straight quotes"),
        ('a = 1\nb = "Ants“ here\n'.encode(), "line 2: .*stray “"),
        ("a = 1\nb = Ants’\n".encode(), "line 2: .*stray ’, U.2019"),
        ("a = [“b” “c”]".encode(), "line 1: .*stray “"),
        ('a = ["it’s" "c"]'.encode(), "line 1: not valid TOML .unclosed array"),
        ("a ＝ 1".encode(), "line 1: .*U.FF1D fullwidth equals sign"),
        ("[Nature’s]".encode(), r'(?s)stray ’.*\["Nature’s Claim"\]'),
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
