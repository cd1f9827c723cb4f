"""What the secrets check refuses, and who hears what."""

import pytest

from tests.support.scenarios import action, compiled, faults, table
from umpire.engine import codes
from umpire.engine.pools import TypedDice
from umpire.engine.run import run

BLUE, RED, UMPIRE, PUBLIC = 0, 1, codes.UMPIRE, codes.PUBLIC
WORLD = """
sides = ["Blue", "Red"]
counters.score = "0..9"
counters.ump = { range = "0..9", secret = true, start = 1 }
counters.blue = { range = "0..9", secret = "Blue", start = 1 }
counters.red = { range = "0..9", secret = "Red", start = 1 }
counters.spy = { type = "tank", secret = true }
bags.deck.tokens = ["Ace", "King"]
bags.plots = { tokens = ["Coup", "Raid"], secret = "Red" }
[rosters.tank]
fields.harm = { range = "0..9", secret = "owner", start = 1 }
fields.foe = { type = "tank", secret = "owner", start = "B 1" }
fields.hits = "0..9"
groups.A = { side = "Blue", members = 1 }
groups.B = { side = "Red", members = 1 }
"""
ASK = '{ t = "tank", other = { type = "tank", start = "B 1" } }'


def outcome(text, name="go", dice=(), inputs=(0, 1)):
    scenario = compiled(text)
    pack, number = scenario.pack, scenario.number(name)
    asked = inputs[: len(scenario.programs[name].inputs)]
    return run(pack, pack.action(number), asked, list(pack.numbers(pack.start)), TypedDice(dice))


@pytest.mark.parametrize(
    "steps",
    [
        "show '{ump}'",
        "verdict '{t.harm}'",
        "if blue > 1: refuse 'No'",
        "if blue > 1: x = ask 'Go?'",
        "if blue > 1: stop",
        "score = blue",
        "red = blue",
        "blue = ump",
        "other.harm = t.harm",
        "whisper to Red '{blue}'",
        "whisper to spy 'Psst'",
        "spy.hits = 1",
        "show '{spy.hits}'",
        "secret x = D6\nshow '{x}'",
        "x = 0\nif red > 1: x = 1\nshow '{x}'",
        "x = 0\nrepeat red: x += 1\nshow '{x}'",
        "x = 0\ny = 0\nrepeat 3:\n  y = x\n  x = red\nshow '{y}'",
        "x = 0\nrepeat 3 while x < 2:\n  x = red\n  show 'Lap'",
        "x = count(u in tank if u.harm > 0)\nshow '{x}'",
        "if red > 1:\n  show '{reveal(blue)}'",
        "if red > 1: x = draw deck",
        "x = draw plots\nshow '{x}'",
        "u = t\nx = u.harm\nu = other\nwhisper to u '{x}'",
        "u = t\nu = u.foe\nwhisper to u 'You are a target'",
        "u = t\nif u.harm > 0:\n  if score == 0: u = other\n  whisper to u 'Psst'",
        "u = t\nfor e in u.group:\n  u = other\n  whisper to u '{e.harm}'",
    ],
)
def test_a_leak_is_refused_at_its_line(steps):
    [(line, message)] = faults(action(steps, WORLD, ask=ASK))
    assert line == steps.split("\n")[-1].strip() and "a secret" in message and "reveal( )" in message


@pytest.mark.parametrize(
    ("steps", "dice", "audiences"),
    [
        ("x = D6\nshow '{x}'", [1], [PUBLIC, PUBLIC]),
        ("secret x = D6\nwhisper '{x}'", [1], [UMPIRE, UMPIRE]),
        ("whisper 'Psst'\nwhisper to Red '{D6}'", [1], [UMPIRE, UMPIRE, RED]),
        ("whisper '{blue}'\nwhisper '{other.harm}'\nwhisper '{blue + red}'", [], [BLUE, RED, UMPIRE]),
        ("if red > 0: x = D6", [1], [RED]),
        ("x = D6 + blue", [1], [UMPIRE]),
        ("t.harm = D6", [1], [UMPIRE]),
        ("x = 2D6\nif reveal(x + t.harm > 0): show 'Pass'", [1, 1], [PUBLIC, UMPIRE]),
        ("x = D6\nshow '{x} {reveal(blue)}'", [1], [PUBLIC, PUBLIC]),
        ("x = draw plots\nwhisper '{x}'", [1], [RED, RED]),
        ("u = t\nfor e in u.group:\n  u = other\n  whisper '{e.harm}'", [], [BLUE]),
    ],
)
def test_who_hears_dice_and_whispers(steps, dice, audiences):
    result = outcome(action(steps, WORLD, ask=ASK), dice=dice)
    assert [event.audience for event in result.public + result.secret] == audiences
    assert result.hinted == bool(result.secret)


def test_peek_is_offered_even_if_nothing_was_whispered():
    result = outcome(action("if red > 5: whisper 'Psst'", WORLD))
    assert (result.hinted, result.secret) == (True, [])


def test_a_secret_form_has_secret_inputs():
    assert "a secret reaches" in faults(action("show '{t}'", WORLD, ask=ASK, secret='"Red"'))[0][1]
    result = outcome(action("if t.hits > 0: refuse 'No'\nwhisper '{t}'", WORLD, ask=ASK, secret='"Red"'))
    assert [event.audience for event in result.secret] == [RED]


def test_a_sides_table_or_notice_tells_that_side_everything():
    world = WORLD + table("woods", "1-6 | {D3} snipers", roll="D6", secret="Red")
    world += "[due.boats]\nsecret = 'Blue'\ntext = '{D3} boats'\nsteps = 'whisper \"Quietly\"'"
    for name, dice, side in (("woods", [1, 2], RED), ("next", [2], BLUE)):
        result = outcome(world, name, dice)
        assert (result.public, [event.audience for event in result.secret]) == ([], [side] * 3)


def test_steps_that_all_run_under_a_secret_may_stop():
    world = WORLD + "[actions.mend]\nsteps = '''\nif n == 1: stop\nblue = 0\n'''\nask.n = '1..2'"
    assert faults(action("if blue > 1: use mend(n = blue)", world)) == []


def test_anothers_whisper_does_not_split_a_sides_dice():
    steps = "repeat 2:\n  if blue > 0: x = D6\n  if red > 0: whisper 'Psst'"
    [throw] = [event for event in outcome(action(steps, WORLD), dice=[3, 4]).secret if event.audience == BLUE]
    assert throw.faces == [3, 4]


SEALED = WORLD.replace(
    "counters.score", 'counters.landing = { range = "0..9", sealed = "Blue" }\ncounters.score'
)
BEACH = '{ beach = "1..9", t = "tank" }'


@pytest.mark.parametrize(
    ("steps", "field", "remedy"),
    [
        ("landing = beach", "landing", '"Blue"'),
        ("secret landing = beach", "landing", '"Blue"'),
        ("landing += beach", "landing", '"Blue"'),
        ("x = 10 - beach\nlanding = x", "landing", '"Blue"'),
        ("if beach > 4: landing = 1", "landing", '"Blue"'),
        ("if landing == 0: landing = beach", "landing", '"Blue"'),
        ("red = beach", "red", '"Red"'),
        ("if red == 0: red = beach + 1", "red", '"Red"'),
        ("ump = 1 if beach > 4 else 2", "ump", "true"),
        ("t.harm = beach", "harm", '"owner"'),
    ],
)
def test_an_open_input_that_sets_a_secret_gets_a_warning(steps, field, remedy):
    [(line, message)] = faults(action(steps, SEALED, ask=BEACH))
    assert line == steps.split("\n")[-1] and message.startswith("warning: everyone sees the input 'beach'")
    assert f"sets the secret '{field}'" in message and message.endswith(f"secret = {remedy}.")


def test_the_warning_follows_an_input_into_a_used_action_and_covers_answers():
    seal = '[actions.seal]\nsecret = "Blue"\nask.n = "1..9"\nsteps = "landing = n"\n'
    [(_, message)] = faults(action("use seal(n = beach)", SEALED + seal, ask=BEACH))
    assert "input 'beach'" in message
    [(_, message)] = faults(action('landing = ask "Where?" 1..9', SEALED, secret='"Blue"'))
    assert "everyone sees the answer to 'Where?'" in message


@pytest.mark.parametrize(
    ("steps", "keys"),
    [
        ("landing = beach", {"secret": '"Blue"'}),
        ("t.harm = 0", {}),
        ("t.harm += beach", {}),
        ("t.harm = beach D6 6+", {}),
        ("if beach > 4:\n  secret blow = D6\n  t.harm = 1 if blow > 3 else 2", {}),
        ("score = beach", {}),
    ],
)
def test_a_secret_that_an_input_does_not_tell_gets_none(steps, keys):
    assert faults(action(steps, SEALED, ask=BEACH, **keys)) == []
