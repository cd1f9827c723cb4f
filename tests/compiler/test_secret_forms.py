"""What a secret form's guide may read, and what the form shows when it is opened again."""

import pytest

from tests.compiler.test_secrets import BLUE, RED, UMPIRE, WORLD
from tests.support.scenarios import action, compiled, faults, game
from umpire.engine import codes
from umpire.engine.run import guide
from umpire_host.playing.play import Play

OWNER = '"owner"'
ORDERS = """
sides = ["Blue", "Red"]
counters.plan = { states = ["none", "hold", "raid"], sealed = "Red" }
counters.size = { range = "0..20", secret = "Red" }
[rosters.tank]
fields.goal = { range = "0..99", sealed = "owner" }
units = { A.side = "Blue", B.side = "Red", C.side = "Red" }
"""


def with_only(only, secret):
    return action(
        "whisper 'Psst'",
        WORLD,
        ask=f'{{ t = "tank", u = {{ type = "tank", only = "{only}" }} }}',
        secret=secret,
    )


@pytest.mark.parametrize(
    ("only", "secret"),
    [
        ("t.harm > 0", OWNER),
        ("u.side == t.side and u.harm > t.harm", OWNER),
        ("count(e in t.group if e.harm > 0) > 0", OWNER),
        ("t.side == Blue and blue > 0", OWNER),
        ("u.side == Blue and u.harm > blue", '"Blue"'),
    ],
)
def test_a_form_may_read_its_own_sides_secrets(only, secret):
    assert faults(with_only(only, secret)) == []


@pytest.mark.parametrize(
    ("only", "secret"),
    [
        ("u.harm > 0", OWNER),
        ("u.harm > 0 and u.side == t.side", OWNER),
        ("u.side == t.side or u.harm > 0", OWNER),
        ("u.side != t.side and u.harm > 0", OWNER),
        ("blue > 0", OWNER),
        ("reveal(ump, t) > 0", OWNER),
        ("t.foe.harm > 0", OWNER),
        ("u.side == Red and u.harm > 0", '"Blue"'),
        ("u.hits == 0 and u.harm > 0", '"Blue"'),
        ("t.hits == 0 and t.hits == 1 and red > 0", '"Blue"'),
    ],
)
def test_a_form_may_read_no_other_secret(only, secret):
    [(_, message)] = faults(with_only(only, secret))
    assert "is a secret, and this form is another's" in message


def test_an_owners_chance_may_rest_on_its_own_units_alone():
    def chance(steps):
        return faults(action(steps, WORLD, ask='{ t = "tank", u = "tank" }', secret=OWNER, chance='"x > 3"'))

    assert chance("x = D6 + t.harm") == []
    assert "this chance depends on 'harm'" in chance("x = reveal(D6 + u.harm, t)")[0][1]


def reopened(play, viewer, entered=None):
    """The values on a new form."""
    pack, entered = play.scenario.pack, entered or {}
    form = pack.action(play.scenario.number("go"))
    values = [entered.get(at, each.start) for at, each in enumerate(form.variables())]
    guide(pack, form.guide(), values, play.state, codes.OPENING + sum(1 << at for at in entered), -1, viewer)
    return values


def test_a_form_shows_what_it_stored_in_its_own_words_and_numbers():
    ask = '{ how = ["raid", "hold"], men = { choices = [5, 10, 20], start = 10 } }'
    play = Play(compiled(action("plan = how\nsize = men", ORDERS, ask=ask, secret='"Red"')), {})
    assert reopened(play, RED) == [0, 1]
    play.roll("go", {"how": "hold", "men": 20}, [])
    assert reopened(play, RED) == reopened(play, UMPIRE) == [1, 2]
    play.write("size", 5)
    assert reopened(play, RED) == [1, 0]


def test_each_unit_keeps_the_inputs_of_its_own_sealed_order():
    ask = '{ t = "tank", x = "1..9", y = "1..9" }'
    play = Play(compiled(action("t.goal = 10 * x + y", ORDERS, ask=ask, secret=OWNER)), {})
    for unit, x, y in (("A", 2, 3), ("C", 7, 8)):
        play.roll("go", {"t": unit, "x": x, "y": y}, [])
    assert reopened(play, BLUE) == [0, 2, 3]
    assert reopened(play, RED) == [1, 1, 1]
    assert reopened(play, RED, {0: 2}) == [2, 7, 8]
    assert reopened(play, RED, {0: 0}) == [0, 1, 1]  # Blue's unit


def test_on_the_host_an_input_that_is_left_out_has_its_start_unless_it_follows():
    for follows, size in (("", 2), (', follows = "size"', 9)):
        ask = f'{{ men = {{ range = "0..20", start = 2{follows} }} }}'
        played = game(action("size = men", ORDERS, ask=ask, secret='"Red"'), size=9)
        played.roll("go")
        assert played["size"] == size


def test_one_owners_form_hands_on_to_another_in_secret_and_to_an_open_one_not_at_all():
    def handing(secret):
        other = f'[actions.other]\nask.t = "tank"\nsecret = {secret}\nsteps = "whisper \'Psst\'"\n'
        return action("then other(t = t)", WORLD + other, ask='{ t = "tank" }', secret=OWNER)

    assert faults(handing(OWNER)) == []
    for secret in ("false", '"Blue"'):
        assert "a secret reaches public output" in faults(handing(secret))[0][1]


def test_a_scenario_that_only_just_fits_does_without_and_says_so():
    def padded(letters):
        notes = (
            f'"Note {at}" = "{str(at).ljust(min(500, letters - at), "x")}"\n' for at in range(0, letters, 500)
        )
        return (
            action("size = men", ORDERS, ask='{ men = "0..20" }', secret='"Red"')
            + "[notes]\n"
            + "".join(notes)
        )

    spare = codes.MAX_PACK_BYTES - len(compiled(padded(58_000)).data)
    assert faults(padded(58_000 + spare - 100)) == []
    [(_, message)] = faults(padded(58_000 + spare + 50))
    assert message.startswith("warning") and "will not show what they last set" in message
    [(_, message)] = faults(padded(58_000 + spare + 1000))
    assert "over the pack size limit" in message
