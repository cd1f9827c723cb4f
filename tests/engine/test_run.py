"""What run() returns when an action finishes, asks or lacks dice."""

from tests.support.scenarios import action, compiled
from umpire.engine import codes
from umpire.engine.pack import Variable
from umpire.engine.pools import TypedDice
from umpire.engine.run import run


def resolve(steps, dice, answers=()):
    pack = compiled(action(steps, 'counters.a = "0..9"\ncounters.b = "0..9"')).pack
    state = tuple(pack.numbers(pack.start))  # A tuple, so that a write would fail.
    return pack, run(pack, pack.action(codes.FIRST_ACTION), answers, state, TypedDice(dice))


def test_changes_hold_old_and_new_values_by_rising_cell():
    assert resolve("b = 1\na = D6\nb = 2\nturn = 1", [5])[1].changes == [(3, 0, 5), (4, 0, 2)]


def test_missing_dice_are_described_and_nothing_changes():
    pack, outcome = resolve("a = 1\nhits = 3D8", [4])
    count, faces, audience, caption, _ = outcome.wanted
    assert (count, faces, audience, pack.text(caption)) == (2, range(1, 9), codes.PUBLIC, "hits")
    assert outcome.changes == []


def test_a_question_pauses_with_what_was_shown_so_far():
    steps = "a = D6\nb = ask 'How many?' 1..4"
    pack, paused = resolve(steps, [5])
    assert (Variable(pack, paused.question).label, len(paused.public), paused.changes) == ("How many?", 1, [])
    assert resolve(steps, [5], [3])[1].changes == [(3, 0, 5), (4, 0, 3)]


def test_each_throw_is_an_event_but_a_loops_single_dice_are_one():
    outcome = resolve("x = 2D6! reroll 1s\nrepeat 3: y = D6", [1, 2, 6, 3, 4, 5, 6])[1]
    throws = [(throw.style, throw.faces) for throw in outcome.public]
    assert throws == [
        (codes.DICE, [1, 2]),
        (codes.REROLL, [6]),
        (codes.EXPLOSION, [3]),
        (codes.DICE, [4, 5, 6]),
    ]
