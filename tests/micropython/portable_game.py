"""Plays a pack at random. The same source runs on CPython and on MicroPython."""

from binascii import crc32

from umpire.engine import codes
from umpire.engine.pack import Pack, Variable
from umpire.engine.run import guide, run
from umpire.engine.stream import Seed, Stream
from umpire.engine.verify import verify

GAME_LENGTH = 125


def play(data, count):
    """Yield a checksum of all that each resolution gave, and whether it rolled dice."""
    verify(data)
    pack, seed = Pack(data), Seed(bytes(range(32)), "7")
    choices = Stream(seed, "choices", 0)

    def choose(item):
        variable = Variable(pack, item)
        return variable.low + choices.roll(1, range(min(variable.high - variable.low + 1, 1000)))[0]

    state = []
    for use in range(count):
        number = choices.roll(1, range(codes.NEXT, len(pack.actions)))[0]
        if use % GAME_LENGTH == 0:
            state, number = list(pack.numbers(pack.start)), codes.SETUP
        action = pack.action(number)
        inputs = [choose(item) for item in pack.numbers(action.inputs)]
        shown = ()
        if action.guide():
            _, offered, lines = guide(pack, action.guide(), inputs, state, codes.OPENING, use % 3 - 1)
            shown = (offered, [tuple(line) for line in lines])
        while True:
            outcome = run(pack, action, inputs, state, Stream(seed, action.name, use))
            if not outcome.question:
                break
            inputs.append(1 if outcome.question < 0 else choose(outcome.question))  # A die to reroll
        for cell, _, new in outcome.changes:
            state[cell] = new
        events = outcome.public + outcome.secret
        told = [
            (tuple(event), pack.expand(event.phrase) if event.style < codes.DICE else "") for event in events
        ]
        changes = [tuple(change) for change in outcome.changes]
        whole = (shown, inputs, told, changes, outcome.hinted, outcome.refusal, outcome.registers)
        yield [crc32(repr(whole).encode()), any(event.style >= codes.DICE for event in events)]
