"""People who play a whole game at random on a pair of twins, and try to learn what they can."""

from base64 import b64decode
from contextlib import suppress
from unittest.mock import patch

import pytest

from tests.support.sessions.table import CODES, Table, fill_in
from tests.support.sessions.twins import Parted
from umpire.engine import codes
from umpire.engine.run import run
from umpire.engine.stream import Stream
from umpire.game import records
from umpire.link.frames import Reader
from umpire_host.faults import UmpireError
from umpire_host.reports.log.audit import Audit
from umpire_host.reports.log.document import export
from umpire_host.reports.log.json_file import Saved
from umpire_host.sim.shortcuts import go_home


class Players(Table):
    def play(self, moves):
        weights = {
            self.roll: 8,
            self.undo_and_redo: 4,
            self.next_phase: 3,
            self.undo: 1,
            self.make_a_move: 2 * self.coded,
            self.correct: 2,
            self.read_the_log: 1,
            self.roll_as_power_fails: 1,
            self.export: 1,
            self.ask_for_the_secrets: 0.5,
        }
        for _ in range(moves):
            with suppress(Parted):
                self.go_home()
                if self.game.paused() and self.chance.random() < 0.8:
                    self.pilot.keys("left")
                    self.see_it_through()
                else:
                    self.chance.choices(list(weights), list(weights.values()))[0]()
        self.finish()
        return self.met

    def roll(self, action=None):
        action = action or self.any_action()
        self.open(action, real_dice=self.chance.random() < 0.35)
        if action.audience == codes.PUBLIC:
            fill_in(self.pilot, self.chance, action)
            self.pilot.confirm()
        else:
            self.send_secret_form(action)
        self.met["refusal"] += self.pilot.sees("Refused")
        self.see_it_through()
        if self.pilot.sees("PEEK"):
            self.look(lambda pilot, *_: pilot.turn_pages(1))
        if self.pilot.sees("GO again") and self.chance.random() < 0.2:
            self.pilot.again()
            self.see_it_through()

    def undo_and_redo(self):
        self.roll(action := self.any_action())
        for _ in range(self.chance.randint(1, 2)):
            self.undo()
            self.roll(action)

    def undo(self):
        self.go_home()
        self.pilot.ask_to_undo()
        if self.pilot.sees("UNDO?"):
            self.pilot.confirm()
            self.give_codes()
            undos = [self.game.record(at).kind for at in range(self.game.log.count)].count(records.UNDO)
            self.pilot.expect(f"Undone {undos}")
            self.met["undo"] += 1

    def next_phase(self):
        self.pilot.next_phase()
        self.see_it_through()

    def correct(self):
        self.pilot.menu("Units")
        while self.twins.real.app.shell.screen_name() != "Sheet":
            self.pilot.move(self.chance.randint(0, 3))
            self.look(lambda *_: None)
            self.pilot.confirm()
        count = self.game.log.count

        def change_a_line(pilot, shared, _):
            pilot.move(shared.randint(0, 4))
            pilot.nudge(shared.choice([-1, 1, 2]))
            pilot.confirm()

        if not self.look(change_a_line):
            change_a_line(self.pilot, self.chance, None)
        self.met["correction"] += self.game.log.count > count

    def read_the_log(self):
        self.pilot.menu("Log")
        self.pilot.move(self.chance.randint(0, 5))
        self.pilot.confirm()
        self.pilot.turn_pages(1)
        self.look(lambda pilot, *_: pilot.turn_pages(1))

    def roll_as_power_fails(self):
        self.open(self.any_action(), real_dice=self.chance.random() < 0.5)
        self.twins.cut_power(during="go")
        self.met["power cut"] += 1

    def export(self):
        def overhear(world):
            world.serial.written.clear()
            world.client().download_log()
            return [(kind, payload) for kind, _, payload in Reader(10_000).read(bytes(world.serial.written))]

        self.twins.each(overhear)
        self.met["export"] += 1

    def ask_for_the_secrets(self):
        """With side codes, all sides but one agree. Without them, the umpire does not."""

        def ask(world):
            def answer():
                if self.coded:
                    world.pilot.choose("Yes, send them")
                    world.pilot.enter_code(" ".join(CODES[: len(self.sides) - 1]))
                    world.pilot.expect("Enter your code")
                    world.pilot.leave()
                world.pilot.choose("No")

            with pytest.raises(UmpireError):
                world.client().download_log(secrets=True, waiting=answer)

        self.twins.each(ask)

    def finish(self):
        """The real game's log must pass, both before its end and after it."""
        self.audit()
        real = self.twins.real
        go_home(real.app)
        real.advance(10)
        real.pilot.end_game()
        real.pilot.enter_code(" ".join(CODES[: len(self.sides)]) if self.coded else "")
        assert self.audit()["ended"]

    def any_action(self):
        pack = self.game.pack
        actions = [pack.action(number) for number in range(codes.FIRST_ACTION, len(pack.actions))]
        return self.chance.choices(actions, [6 if _handles_secrets(each) else 1 for each in actions])[0]

    def audit(self):
        log = self.twins.real.client().download_log()
        saved = export(log.pack, log.header, log.records, log.first_state)
        with patch.multiple("umpire.game.rolls", Stream=Stream, run=run):
            Audit(Saved(saved, saved["entries"], b64decode(saved["pack"]), log.header, log.first_state)).run()
        return saved


def _handles_secrets(action):
    reveals = any(mark for _, _, mark in action.operands(codes.MOVE))
    return action.audience != codes.PUBLIC or reveals or any(True for _ in action.operands(codes.HINT))
