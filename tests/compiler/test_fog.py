"""`secret = "owner"` on an action, and `reveal(value, side)`."""

import pytest

from tests.compiler.test_secrets import ASK, BLUE, PUBLIC, RED, UMPIRE, WORLD, outcome
from tests.support.scenarios import action, compiled, faults
from umpire.engine import codes

OWNER = '"owner"'


def audiences(steps, dice=(), inputs=(0, 1), **keys):
    result = outcome(action(steps, WORLD, ask=ASK, **keys), dice=dice, inputs=inputs)
    return [event.audience for event in result.public + result.secret]


@pytest.mark.parametrize(
    "steps",
    [
        "show '{reveal(ump, Blue)}'",
        "score = reveal(ump, Blue)",
        "red = reveal(ump, Blue)",
        "whisper to Red '{reveal(ump, Blue)}'",
        "whisper to other '{reveal(ump, t)}'",
        "whisper to Blue '{reveal(ump, t)}'",
        "if reveal(ump > 1, Blue): refuse 'No'",
        "if reveal(ump > 1, Blue): x = ask 'Go?'",
        "if reveal(ump > 1, Blue): stop",
        "if red > 1: blue = reveal(ump, Blue)",
        "whisper to spy '{reveal(ump, t)}'",
        "u = t\nx = reveal(ump, u)\nu = other\nwhisper to u '{x}'",
        "x = 0\nfor e in tank:\n  x += reveal(ump, e)\n  e.harm = x",
        "u = t\nv = reveal(u, u)\nx = v.harm\nu = other\nwhisper to u '{x}'",
        "x = D6\ny = reveal(x + red, Blue)\nshow '{x}'",
    ],
)
def test_what_is_revealed_to_one_side_reaches_nobody_else(steps):
    [(line, message)] = faults(action(steps, WORLD, ask=ASK))
    assert line == steps.split("\n")[-1].strip() and "a secret" in message


@pytest.mark.parametrize(
    "steps",
    [
        "show '{t}'",
        "verdict '{t.side}'",
        "t.hits += 1",
        "blue = 1 if t.side == Blue else 0",
        "other.harm = 1",
        "whisper to Red '{t}'",
        "whisper to other 'Psst'",
        "whisper to t '{other.harm}'",
        "whisper to t '{blue}'",
        "if other.harm > 0: refuse 'No'",
        "if t.side == Blue: x = ask 'Go?'",
        "for e in tank:\n  if e.side != t.side: whisper to t '{e.harm}'",
        "for e in tank:\n  if e.side == t.side or score > 0: whisper to t '{e.harm}'",
        "u = other\nif u.side == t.side:\n  u = tank['B 1']\n  whisper to t '{u.harm}'",
        "if other.side == t.side: x = 1\nwhisper to t '{other.harm}'",
        "if other.side != t.side and score > 0: x = 1\nelse:\n  whisper to t '{other.harm}'",
    ],
)
def test_an_owners_form_tells_nobody_else_its_inputs_or_even_its_side(steps):
    [(line, message)] = faults(action(steps, WORLD, ask=ASK, secret=OWNER))
    assert line == steps.split("\n")[-1].strip() and "a secret" in message


@pytest.mark.parametrize(
    ("steps", "dice", "heard"),
    [
        ("whisper '{reveal(red, Blue)}'\nwhisper '{reveal(ump, other)}'", [], [BLUE, RED]),
        ("if reveal(other.harm > 0, t): whisper 'Seen'", [], [BLUE]),
        ("for e in tank:\n  if reveal(ump > 0, e): whisper '{e.harm}'", [], [BLUE, RED]),
        ("for e in tank if e.harm > 0: whisper 'Hurt'", [], [BLUE, RED]),
        ("s = spy\nwhisper to s '{reveal(s, s)}'", [], [BLUE]),
        ("s = spy\nv = reveal(s, s)\nv.harm = 0\nwhisper to v 'You'", [], [BLUE]),
        ("if ump > 0: whisper '{reveal(red, Blue)}'", [], [UMPIRE]),
        # With the die before it, Blue could take it from the total and have Red's secret.
        ("x = D6\nwhisper '{reveal(x + red > 3, Blue)}'", [1], [UMPIRE, BLUE]),
        ("x = blue D6\nwhisper '{reveal(x + red > 3, Blue)}'", [1], [UMPIRE, BLUE]),
        ("x = blue D6\nwhisper '{reveal(x, Red)}'", [1], [BLUE, RED]),
    ],
)
def test_who_hears_what_is_revealed_to_one_side(steps, dice, heard):
    assert audiences(steps, dice) == heard


@pytest.mark.parametrize(("inputs", "own", "enemy"), [((0, 1), BLUE, RED), ((1, 0), RED, BLUE)])
def test_one_action_serves_each_side(inputs, own, enemy):
    def heard(steps, dice=()):
        return audiences(steps, dice, inputs, secret=OWNER)

    assert heard("verdict 'SENT'\nwhisper 'Psst'\nwhisper '{t.harm} {other}'") == [PUBLIC, own, own]
    assert heard("x = t.harm D6\nsecret y = D6", [1, 1]) == [own, UMPIRE]
    assert heard("whisper '{other.harm}'") == [UMPIRE]
    assert heard("whisper to other '{reveal(t, other)} fires'") == [enemy]
    assert heard("for e in tank if e.side == t.side: whisper '{e.harm}'") == [own]
    assert heard("if t.side == Blue: whisper '{blue}'\nif t.side == Red: whisper '{red}'") == [own]


def test_dice_that_set_the_umpires_secret_are_kept_from_the_side_that_rolls_them():
    assert audiences("if t.harm > 0: ump = D6", [1], secret=OWNER) == [UMPIRE]
    [(line, message)] = faults(action("x = t.harm D6\nump = x", WORLD, ask=ASK, secret=OWNER))
    assert line == "x = t.harm D6" and message.startswith("warning: one side sees these dice")


def test_a_second_unit_is_the_owners_once_the_steps_have_tested_it():
    steps = "if other.side != t.side: refuse 'Not yours'\nother.harm = t.harm"
    assert faults(action(steps, WORLD, ask=ASK, secret=OWNER)) == []


@pytest.mark.parametrize("secret", [OWNER, '"Blue"'])
@pytest.mark.parametrize(
    "steps",
    [
        "if reveal(ump > 1, SIDE): refuse 'Mined'",
        "FIELD = reveal(ump, SIDE)\nif FIELD > 1: refuse 'Mined'",
    ],
)
def test_a_side_cannot_probe_with_a_refusal_that_leaves_no_record(steps, secret):
    side, field = ("t", "t.harm") if secret == OWNER else ("Blue", "blue")
    steps = steps.replace("SIDE", side).replace("FIELD", field)
    [(line, message)] = faults(action(steps, WORLD, ask=ASK, secret=secret))
    assert line.endswith("'Mined'") and "Refuse first" in message


@pytest.mark.parametrize(
    ("ask", "owning"),
    [
        ('{ n = "1..3", card = "deck", s = "side", t = "tank", other = "tank" }', "t"),
        ('{ g = "tank_group", t = "tank" }', "g"),
        ('{ n = "1..3", s = "side" }', "s"),
    ],
)
def test_the_first_unit_or_group_decides_and_else_the_first_side(ask, owning):
    scenario = compiled(action("whisper 'Psst'", WORLD, ask=ask, secret=OWNER))
    stored = scenario.pack.action(scenario.number("go"))
    marked = [each.label.lower() for each in stored.variables() if each.audience == codes.OWNER]
    assert (stored.audience, marked) == (codes.OWNER, [owning])


def test_a_side_that_is_called_owner_keeps_its_forms():
    world = WORLD.replace("Red", "owner")
    scenario = compiled(action("red = t.hits", world, ask=ASK, secret=OWNER))
    assert scenario.pack.action(scenario.number("go")).audience == RED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (action("whisper 'Psst'", WORLD, ask='{ n = "1..3" }', secret=OWNER), "and has none"),
        (action("whisper 'Psst'", WORLD + "groups.C.members = 1", ask=ASK, secret=OWNER), "Give each one"),
        (action("whisper 'Psst'", WORLD, ask='{ t = "tnak" }', secret=OWNER), "no type, roster or table"),
        (WORLD + "[due.spot]\nsecret = 'owner'\ntext = 'Psst'", "only an action, or a field"),
        (action("whisper '{reveal(ump, 3)}'", WORLD), "one of the sides"),
        (action("whisper '{reveal(ump, Blue, Red)}'", WORLD), "reveal(target.damage, Blue)"),
    ],
)
def test_a_slip_gets_one_message_with_its_cause(text, cause):
    [(_, message)] = faults(text)
    assert cause in message
