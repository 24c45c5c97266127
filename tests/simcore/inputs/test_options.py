import pytest

from simcore.errors import InputError
from simcore.inputs.options import parse_count, parse_decks, parse_players, parse_set, read_requests


@pytest.mark.parametrize("text", ["1e6", "1_000_000", "1,000,000", "1 000 000", "1000k", " 1M ", "0.001b", ".1E7", 1e6])
def test_ways_to_write_a_million(text):
    assert parse_count(text) == 1_000_000


@pytest.mark.parametrize("text", ["0", "-5", "2.5", "1e-3", "1e30", "1e999999b", "nan", "inf", "", "1,5", "1.000", "k"])
def test_counts_that_are_refused(text):
    with pytest.raises(InputError, match="--games"):
        parse_count(text)


def test_the_largest_seed_is_exact():
    assert parse_count(str(2**63 - 1), "--seed", 0, 2**63 - 1) == 2**63 - 1


def test_player_counts():
    assert parse_players("4-6, 8") == parse_players([8, 4, 5, 6]) == (4, 5, 6, 8)
    for text in ("four", "6-4", "-1", "2.5", ""):
        with pytest.raises(InputError, match="--players"):
            parse_players(text)


def test_decks():
    assert parse_decks(" a + b , c+d,") == parse_decks(["a+b", ("c", "d")]) == [("a", "b"), ("c", "d")]
    for text in ("a", "a+b+c", "a+,c+d", ""):
        with pytest.raises(InputError, match="not a deck"):
            parse_decks(text)


@pytest.mark.parametrize(
    ("text", "change", "game"),
    [
        ("Zapbot.power=1", ("Zapbot", "power", 1), None),
        (" Robots/Mr. Bot . banned = True ", ("Robots/Mr. Bot", "banned", True), None),
        ("GAME.points=1,1,2", ("game", "points", [1, 1, 2]), None),
        ("Smash Up.mode=last first", ("game", "mode", "last first"), "smash-up"),
        ("=1+1.copies=2", ("=1+1", "copies", 2), None),
        ("game.order=joy, anger", ("game", "order", ["joy", "anger"]), None),
    ],
)
def test_set(text, change, game):
    request = parse_set(text)
    assert (request.change[:3], request.game) == (change, game)


@pytest.mark.parametrize("text", ["Zapbot.power", "power=1", "Zapbot.power=", ".power=1"])
def test_a_malformed_set_shows_the_form(text):
    with pytest.raises(InputError, match=r"name\.field=value"):
        parse_set(text)


def test_a_rules_file_gives_changes_with_their_lines_and_set_wins(tmp_path):
    path = tmp_path / "r.toml"
    path.write_text('[Smiley_Face]\na = 1\n[Robots.Zapbot]\npower = "1"\n["Tar Pits"]\nfirst = 2\n')
    found = [(*change, game) for change, game in read_requests(path, ["tar-pits.FIRST=3"])]
    assert found == [
        ("game", "a", 1, f"{path}, line 2", "smiley-face"),
        ("Robots/Zapbot", "power", 1, f"{path}, line 4", None),
        ("tar-pits", "FIRST", 3, '--set "tar-pits.FIRST=3"', None),
    ]


def test_a_rules_file_cannot_say_one_thing_twice(tmp_path):
    (tmp_path / "r.toml").write_text("[Zapbot]\npower = 1\n[ZAPBOT]\npower = 2\n")
    with pytest.raises(InputError, match="already given"):
        read_requests(tmp_path / "r.toml", [])
