import pytest

from tests.simcore.smash_up.table import END, Table, seat


@pytest.mark.parametrize("action", ["Aggromotive", "Upgrade"])
def test_steam_queen_protects_your_actions_anywhere(action):
    t = Table(seat("Disenchant"), seat(a="Steam Queen", b="Aggromotive, King Rex + Upgrade"))
    assert t.do("play Disenchant", f"destroy {action}").discard(1) == ""


def test_steam_queen_stops_neither_your_cards_nor_the_loss_of_a_host():
    t = Table(seat("Disenchant", a="Steam Queen, Aggromotive")).do("play Disenchant")
    assert t.discard() == "Aggromotive, Disenchant"
    t = Table(seat("Beam Up"), seat(a="Steam Queen + Upgrade")).do("play Beam Up")
    assert (t.hand(1), t.discard(1)) == ("Steam Queen", "Upgrade")


def test_mechanic_must_play_an_action_for_a_base_from_the_discard_pile():
    t = Table(seat("Mechanic, Howl", discard="Aggromotive, Wildlife Preserve, Upgrade, Rampage, King Rex"))
    t.do("play Mechanic on A").offers("play Aggromotive", "play Wildlife Preserve").do(
        "play Aggromotive", "attach to B"
    )
    assert t.at("B")[0] == "Aggromotive" and t.can("play Howl")


@pytest.mark.parametrize(
    ("here", "power"),
    [("Zeppelin", 4), ("Zeppelin, Escape Hatch", 4), ("1:Flame Trap", 3), ("King Rex + Upgrade", 3)],
)
def test_steam_man_gains_one_power_from_actions_of_yours_on_his_base(here, power):
    assert Table(seat(a=f"Steam Man, {here}", b="Aggromotive")).power("Steam Man") == power


def test_captain_ahab_moves_to_another_base_with_an_action_of_yours():
    mine = seat(a="Captain Ahab, Escape Hatch", b="Aggromotive", c="Difference Engine", d="King Rex + Upgrade")
    t = Table(mine, seat(d="Flame Trap"), seat()).do("use Captain Ahab").offers("move to B", "move to C")
    assert t.do("move to B").offers(END).at("B")[0] == "Aggromotive, Captain Ahab"


def test_aggromotive_needs_a_minion_of_yours_here():
    t = Table(seat("King Rex", a="Aggromotive", b="Mechanic"), seat(a="Invader"))
    assert t.totals("A") == [0, 3] and t.do("play King Rex on A").totals("A") == [12, 3]
    assert (t.power("King Rex"), t.totals("B")) == (7, [4, 0])


def test_change_of_venue_must_replay_an_attached_action_of_yours():
    t = Table(seat("Change of Venue, Howl", a="Aggromotive, King Rex + Upgrade"), seat(b="Flame Trap, Gnome"))
    t.do("play Change of Venue").offers("Aggromotive", "Upgrade").do("Upgrade", "attach to Gnome").offers(END)
    assert (t.at("B")[1], t.hand()) == ("Flame Trap, Gnome + 0:Upgrade", "Howl")


def test_change_of_venue_leaves_an_action_that_cannot_be_played_in_the_hand():
    t = Table(seat("Change of Venue, Ghost"), seat(a="King Rex + 0:Make Contact")).do("play Change of Venue")
    assert t.settled and (t.hand(), t.at("A")) == ("Ghost, Make Contact", ["", "King Rex"])


def test_change_of_venue_replays_an_action_that_another_player_owns():
    t = Table(seat("Change of Venue", a="Enshrouding Mist {owner = 1}"), seat("Gnome"))
    t.do("play Change of Venue", "attach to B")
    assert (t.at("A"), t.at("B"), t.hand(1)) == (["", ""], ["Enshrouding Mist", ""], "Gnome")


def test_change_of_venue_plays_nothing_with_no_attached_action():
    t = Table(seat("Change of Venue, Zeppelin")).do("play Change of Venue")
    assert t.offers(END).hand() == "Zeppelin"


def test_change_of_venue_makes_a_new_card_with_a_fresh_talent():
    t = Table(seat("Change of Venue", a="Zeppelin, Mechanic")).do("use Zeppelin", "move to B")
    assert not t.can("use Zeppelin") and t.do("play Change of Venue", "attach to A").can("use Zeppelin")


@pytest.mark.parametrize(("base", "drawn"), [("A", 1), ("B", 0)])
def test_difference_engine_draws_as_your_turn_ends_if_you_have_a_minion_here(base, drawn):
    t = Table(seat("King Rex", a="Difference Engine"), seat(a="Invader")).do(f"play King Rex on {base}", END)
    assert t.held() == drawn and (t.do(END).held(0), t.held(1)) == (drawn, 0)


def test_difference_engine_draws_past_the_hand_limit():
    assert Table(seat(["?"] * 10, a="Difference Engine, Mechanic")).do(END).held() == 11


def test_escape_hatch_returns_your_minion_instead_of_its_destruction():
    t = Table(seat("Seeing Stars, Shinobi"), seat(a="Escape Hatch, Gremlin + 0:Poison")).do("play Seeing Stars")
    assert (t.hand(1), t.hand(0), t.discard(0)) == ("Gremlin", "Shinobi", "Poison, Seeing Stars")


@pytest.mark.parametrize("victim", ["Steam Man", "Shinobi"])
def test_escape_hatch_saves_no_rival_and_nobody_elsewhere(victim):
    t = Table(seat("Seeing Stars", a="Shinobi"), seat(a="Escape Hatch", b="Steam Man"))
    t.do("play Seeing Stars", f"destroy {victim}")
    assert victim in t.discard(0) + t.discard(1)


def test_escape_hatch_saves_all_of_a_group():
    t = Table(seat("Powderkeg", a="Pirate King"), seat(a="Escape Hatch, Steam Man, Mechanic")).do("play Powderkeg")
    assert t.resolve().hand(1) == "Mechanic, Steam Man"


def test_escape_hatch_fails_where_nothing_can_be_returned():
    t = Table(seat("Seeing Stars", a="Entangled, Weed Eater"), seat(a="Escape Hatch, Steam Man (2)"))
    assert t.do("play Seeing Stars").discard(1) == "Steam Man"


def test_ornate_dome_destroys_other_players_actions_on_its_base():
    t = Table(
        seat("Ornate Dome", a="Zeppelin"), seat(a="Flame Trap, King Rex + Upgrade", b="Hideout"), seat(a="Overrun")
    )
    t.do("play Ornate Dome", "attach to A")
    assert [t.discard(n) for n in range(3)] == ["", "Flame Trap", "Overrun"]


def test_ornate_dome_lets_you_attach_actions():
    assert Table(seat("Zeppelin", a="Ornate Dome")).do("play Zeppelin").can("attach to A")


def test_rotary_slug_thrower_helps_your_minions_here():
    t = Table(seat(a="Rotary Slug Thrower, Mechanic, King Rex", b="Steam Queen"), seat(a="Invader"))
    assert (t.totals("A"), t.totals("B")) == ([15, 3], [5, 0])


def test_scrap_diving_must_take_another_action_from_the_discard_pile():
    t = Table(seat("Scrap Diving", discard="Howl, Zeppelin, Mechanic")).do("play Scrap Diving")
    assert t.offers("take Howl", "take Zeppelin").do("take Howl").hand() == "Howl"


def test_zeppelin_moves_a_minion_of_yours_onto_or_off_its_base():
    def launched():
        return Table(seat(a="Zeppelin, Mechanic", b="King Rex"), seat(a="Invader", b="Scout")).do("use Zeppelin")

    t = launched().do("option 1: move")
    assert t.at("A")[0] == "King Rex, Mechanic, Zeppelin" and not t.can("use Zeppelin")
    t = launched().do("option 2: move").offers("move Mechanic to B", "move Mechanic to C").do("move to C")
    assert t.at("C")[0] == "Mechanic"
