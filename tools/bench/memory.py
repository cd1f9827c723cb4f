"""Free heap on the emulated board: in a real game, with the worst packs, and over a long game."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from tools import large, tour
from tools.bench import Figure
from tools.emulator.image import EmulatorError, FlashImage, require
from tools.emulator.proof.campaign import fight_and_end
from tools.emulator.rig import Rig
from tools.emulator.saved import saved
from tools.large.veterans import disbanded, veterans
from tools.pilot import Lost, Pilot
from tools.routine import bundled_games, largest_game, routine_of
from umpire_host.faults import UmpireError
from umpire_host.sim.device import Device

LEAST_HEAP = 40 * 1024
ACTIONS = 2000
_STRETCH = 200
_READINGS = 10
_MOST_PAGES = 3  # A long result has a hundred, and every one of them lays out the whole.


class Reading(NamedTuple):
    least: int
    moment: str
    after: int


def _boot_watched(rig: Rig, flash: FlashImage | None = None) -> None:
    """Before it starts the panel, code.py holds nearly all the heap for a moment, in order to claim it."""
    board = rig.board
    board.watch_heap(0)
    board.power_on(flash)
    board.run_until(lambda: board.panel_log)
    board.watch_heap()


def _watched(rig: Rig, flash: FlashImage, sitting: Iterator[str]) -> Iterator[Reading]:
    """Power on, and read the heap through each moment that the sitting names as it finishes it."""
    board = rig.board
    _boot_watched(rig, flash)
    try:
        for moment in sitting:
            assert board.heap_low is not None
            yield Reading(board.heap_low, moment, board.free_heap() or 0)
            board.watch_heap()
    finally:
        board.watch_heap(0)


def _open_form(pilot: Pilot, action: str) -> None:
    """An action with no inputs rolls at once, and left on its result shows its form."""
    pilot.open(action)
    if not pilot.on_form:
        pilot.keys("left")


def _sync_with_a_form_open(rig: Rig, pilot: Pilot, source: large.Source, action: str) -> None:
    _open_form(pilot, action)
    rig.sync(source.revised())
    pilot.expect("GO roll")
    _roll(rig, pilot)


def _expect_result(pilot: Pilot) -> None:
    require(pilot.sees("GO again") or pilot.sees("GO more"), f"No result is shown: {pilot.text}")


def _roll(rig: Rig, pilot: Pilot) -> None:
    writes = len(rig.board.flash_log)
    pilot.confirm()
    for _ in range(_MOST_PAGES):
        if pilot.sees("GO more"):
            pilot.confirm()
    _expect_result(pilot)
    require(len(rig.board.flash_log) > writes, f"Go rolled nothing: {pilot.text}")


def _game_sitting(rig: Rig, source: large.Source) -> Iterator[str]:
    """One sitting, so that whatever a screen leaves in memory weighs on all that follows."""
    board, game, pilot = rig.board, source.name, Pilot(rig.board)
    board.await_screen()
    yield "start-up"
    pilot.again()
    pilot.wait(2000)
    require(any(operation.kind == "erase" for operation in board.flash_log), "The journal was not sealed.")
    yield "a seal"
    yield from tour.every_screen(pilot, game)
    _sync_with_a_form_open(rig, pilot, source, routine_of(game).title)
    yield "a sync with a form open"
    tour.new_game_with_codes(pilot, game)
    yield "a new game"
    tour.repeat_roll(pilot, game, 2)
    yield "a roll after all that"


def _least_heap(rig: Rig, source: large.Source) -> Iterator[Figure]:
    readings = []
    flash = rig.on_the_brink(source.name, rig.holding(source))
    for reading in _watched(rig, flash, _game_sitting(rig, source)):
        readings.append(reading)
        yield Figure(f"  {reading.moment}", f"least {_kb(reading.least)}, then {_kb(reading.after)}")
    what, enough = f"Least free heap, {_kb(len(source.pack))} pack", min(readings).least >= LEAST_HEAP
    yield Figure(what, _lowest(readings), f"{LEAST_HEAP // 1024} KB or more", enough)


def heap(rig: Rig) -> Iterator[Figure]:
    yield from _least_heap(rig, large.bundled(largest_game().name))


def _examples_sitting(rig: Rig) -> Iterator[str]:
    """After every other screen, so that the names of them all are on the heap."""
    pilot, game = Pilot(rig.board), largest_game()
    rig.board.await_screen()
    pilot.start(game.title)
    list(tour.every_screen(pilot, game.name))
    _sync_with_a_form_open(rig, pilot, large.bundled(game.name), routine_of(game.name).title)
    yield "every screen of another game"
    for walk in tour.EXAMPLES:
        walk(pilot)
        yield walk.__name__.replace("_", " ")
    pilot.start(game.title)
    yield from tour.every_screen(pilot, game.name)


def examples(rig: Rig) -> Iterator[Figure]:
    readings = []
    for reading in _watched(rig, rig.fresh, _examples_sitting(rig)):
        readings.append(reading)
        yield Figure(f"  {reading.moment}", f"least {_kb(reading.least)}, then {_kb(reading.after)}")
    enough = min(readings).least >= LEAST_HEAP
    yield Figure(
        "Least free heap, the examples", _lowest(readings), f"{LEAST_HEAP // 1024} KB or more", enough
    )


def heap_with_large_pack(rig: Rig) -> Iterator[Figure]:
    source = large.grown(largest_game().name)
    yield Figure("The largest pack accepted", f"{len(source.pack):,} bytes", "nearly 60 KB", source.is_full)
    yield from _least_heap(rig, source)


def _shape_sitting(rig: Rig, source: large.Source) -> Iterator[str]:
    pilot = Pilot(rig.board)
    rig.board.await_screen()
    yield "start-up"
    rig.sync(source)
    yield "the first sync"
    pilot.start(source.title)
    yield "a new game"
    _open_form(pilot, large.STRAIN)
    _roll(rig, pilot)
    yield "a roll"
    pilot.menu("Units")
    pilot.confirm()
    pilot.move(-1)
    pilot.confirm()
    yield "units"
    pilot.menu("Log")
    pilot.confirm()
    pilot.home()
    pilot.undo()
    yield "the log and undo"
    _sync_with_a_form_open(rig, pilot, source, large.STRAIN)
    yield "a sync with a form open"
    _boot_watched(rig)
    rig.board.await_screen()
    _expect_result(pilot)
    yield "resuming"


def shapes(rig: Rig) -> Iterator[Figure]:
    """Whatever the compiler accepts must sync and play. The heap that is left has no target."""
    for name in large.SHAPES:
        yield _shape(rig, name, large.worst(name), rig.fresh)
    others = large.library_fillers(large.MOST_PACKS - len(bundled_games()) - 1)
    yield _shape(rig, "full-library", large.worst("most-actions"), rig.holding(*others))


def _shape(rig: Rig, name: str, source: large.Source, flash: FlashImage) -> Figure:
    what, target = f"Shape {name}, {_kb(len(source.pack))}", "syncs and plays"
    readings: list[Reading] = []
    try:
        readings.extend(_watched(rig, flash, _shape_sitting(rig, source)))
    except (EmulatorError, Lost, UmpireError) as error:
        after = readings[-1].moment if readings else "power-on"
        return Figure(what, f"failed after {after}", target, met=False, detail=str(error))
    return Figure(what, f"least free {_lowest(readings)}", target)


def _campaign_sitting(rig: Rig, source: large.Source) -> Iterator[str]:
    pilot = Pilot(rig.board)
    rig.board.await_screen()
    yield "start-up"
    pilot.choose(source.title)
    yield "keeping the last game"
    pilot.choose("Carry on")
    yield "naming what is lost"
    pilot.confirm()
    pilot.choose("Yes, go on")
    pilot.submit()
    yield "carrying on"
    pilot.roll("Fight")
    pilot.menu("Units", "Unit")
    pilot.confirm()
    pilot.expect("Won 14")
    yield "a card"
    pilot.home()
    rig.umpire("log")
    yield "a download"
    pilot.menu("New game", source.title, "Yes, end it")
    pilot.confirm()
    pilot.choose("Yes, erase it")
    yield "ending it from New game"
    pilot.choose("Start afresh")
    pilot.submit()
    yield "starting afresh"


def campaigns(rig: Rig) -> Iterator[Figure]:
    """The scenario has changed since the last game, so two large packs are read side by side."""
    for units in (110, 400):
        source = veterans(units)

        def play(pilot: Pilot, source: large.Source = source) -> None:
            fight_and_end(pilot)
            assert isinstance(pilot.device, Device)
            with pilot.device.connect() as client:
                client.sync([(source.name, disbanded(source).pack)])

        readings = []
        for reading in _watched(rig, rig.prepared(play, rig.holding(source)), _campaign_sitting(rig, source)):
            readings.append(reading)
            yield Figure(f"  {reading.moment}", f"least {_kb(reading.least)}, then {_kb(reading.after)}")
        what, enough = f"Least free heap, a campaign of {units} units", min(readings).least >= LEAST_HEAP
        yield Figure(what, _lowest(readings), f"{LEAST_HEAP // 1024} KB or more", enough)


def _lowest(readings: list[Reading]) -> str:
    return f"{_kb(min(readings).least)}, in {min(readings).moment}"


def growth(rig: Rig) -> Iterator[Figure]:
    """Results differ in size and caches turn over, so compare the range of early readings with late ones."""
    board = rig.board
    pilot = rig.boot(rig.prepared(partial(tour.begin, game=largest_game().name, rolls=1)))
    before = len(saved(board.flash).records)
    free = []
    for _ in range(ACTIONS // _READINGS):
        pilot.again(_READINGS)
        free.append(board.free_heap() or 0)
    played = len(saved(board.flash).records) - before
    require(played == ACTIONS, f"{ACTIONS} presses saved {played} actions: {pilot.text}")
    early, late = free[: _STRETCH // _READINGS], free[-_STRETCH // _READINGS :]
    for what, readings in (("first", early), ("last", late)):
        yield Figure(f"  free in the {what} {_STRETCH}", f"{min(readings):,} to {max(readings):,} bytes")
    grown, scatter = min(early) - min(late), max(late) - min(late)
    measured = f"{grown:,} bytes; late readings scatter by {scatter:,}"
    yield Figure("Heap growth over 2,000 actions", measured, "none beyond scatter", grown <= scatter)


def _kb(count: int) -> str:
    return f"{count / 1024:.1f} KB"
