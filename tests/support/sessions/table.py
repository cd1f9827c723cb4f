"""A game on a pair of twins, and how people handle it: forms, prompts, peek and codes."""

import random

from tests.support.sessions.twins import Twins
from umpire.engine import codes
from umpire.engine.pack import Pack
from umpire.store.volume import open_pack

CODES = ("up up down down left", "left right left right up", "down down down up up")
WRONG_CODE = "right right right right right"
MOST_PROMPTS = 12


class Table:
    """`scenario` is a bundled name or a text. A `watcher` that is a side needs side codes."""

    def __init__(self, scenario, seed, coded, watcher, options=None):
        self.chance, self.coded = random.Random(seed), coded
        self.twins = Twins(scenario, watcher, self.chance)
        store = self.twins.real.app.store
        pack = Pack(open_pack(store.volume, store.library[0])[:])
        self.sides = pack.texts(pack.sides)
        self.pilot, self.met = self.twins.pilot, self.twins.met
        for world in self.twins.worlds:
            world.pilot.start(
                pack.title, options, side_codes=",".join(CODES[: len(self.sides)]) if coded else ""
            )
        self.twins.begin_again()

    @property
    def game(self):
        return self.twins.real.game

    def go_home(self):
        self.twins.each(lambda world: world.app.go_home() or world.advance(10))

    def open(self, action, real_dice):
        for world in self.twins.worlds:
            world.app.context.real_dice = real_dice
        self.twins.each(lambda world: world.open(action.name))

    def send_secret_form(self, action):
        def send(pilot, _, private):
            fill_in(pilot, private, action)
            pilot.confirm()

        self.look(send, action.audience if action.audience >= 0 and self.chance.random() < 0.9 else None)
        self.met["secret form"] += 1

    def see_it_through(self):
        """Type the dice and answer the questions, unless someone backs out or the power fails."""
        pilot = self.pilot
        for _ in range(MOST_PROMPTS):
            if self.chance.random() < 0.05:
                self.twins.cut_power()
            elif self.chance.random() < 0.05:
                return
            elif pilot.sees("Hold peek to type"):
                self.look(self.type_under_cover)
            elif pilot.sees("GO enter") or pilot.asking:
                self.met["answer" if pilot.asking else "typed die"] += 1
                pilot.nudge(self.chance.randint(-2, 2))
                pilot.confirm()
            elif pilot.picking:
                self.met["pick"] += 1
                pilot.keys(" ".join(self.chance.choices(["left", "right", "up"], k=3)))
                pilot.confirm()
            elif pilot.sees("GO more") or pilot.sees("GO type") or pilot.sees("GO pick"):
                pilot.confirm()
            else:
                return

    def type_under_cover(self, pilot, shared, private):
        """A die that the table sees is the same in both worlds."""
        world = pilot.device
        wanted = world.latest.outcome.wanted
        while pilot.sees("GO enter"):
            pilot.nudge((shared if wanted.audience == codes.PUBLIC else private).randint(-1, 2))
            pilot.confirm()
            wanted = world.latest.outcome.wanted
        if pilot.sees("No dice are needed"):
            pilot.confirm()
        self.met["covered dice"] += 1

    def look(self, do, side=None):
        """The umpire or a side holds peek, and does `do(pilot, shared, private)`. Return whether one could.

        The two are sources of chance. Unless the watcher looks, `private` differs between the twins.
        """
        if self.coded:
            side = self.chance.randrange(len(self.sides)) if side is None else side
            if not self.unlock(side):
                return False
        if self.coded and side == self.twins.watcher:
            with self.pilot.peeking():
                do(self.pilot, self.chance, self.chance)
            self.met["own secrets"] += 1
            return True
        seed = self.chance.random()

        def unseen(world):
            with world.pilot.peeking():
                do(world.pilot, random.Random(seed), random.Random(self.chance.random()))

        self.twins.each(unseen, covered=True)
        return True

    def unlock(self, side):
        self.pilot.ask_to_peek()
        if not self.pilot.sees("Hand over"):
            return False
        if self.chance.random() < 0.1:
            self.pilot.identify(self.sides[side], WRONG_CODE)
            self.pilot.keys("wait:5000 go")
            self.met["wrong code"] += 1
        self.pilot.identify(self.sides[side], CODES[side])
        return True

    def give_codes(self):
        while self.pilot.sees("Enter your code"):
            side = next(at for at, name in enumerate(self.sides) if self.pilot.text[0].startswith(name))
            self.pilot.enter_code(CODES[side])


def fill_in(pilot, chance, action):
    for at in range(action.input_count()):
        pilot.move(1 if at else 0)
        pilot.nudge(chance.choice([-2, -1, 0, 0, 0, 1, 2]))
