"""Each board's gauge against its thresholds."""

import pytest

from tools import tour
from tools.pilot import Pilot
from umpire_host.sim.device import Device

FEATHER = "adafruit_feather_rp2040"
every_pico = pytest.mark.parametrize("board", ["raspberry_pi_pico", "raspberry_pi_pico2"])
DIODE_MV = 300


def state(device, millivolts):
    device.battery_mv = millivolts
    hardware = device.app.hardware
    reading = hardware.battery_mv()
    if reading is None:
        return "unmeasured"
    if reading < hardware.battery_empty_mv:
        return "empty"
    return "low" if reading < hardware.battery_low_mv else "good"


@pytest.mark.parametrize(
    ("cell_mv", "expected"),
    [(4200, "good"), (3700, "good"), (3550, "low"), (3400, "empty"), (3200, "empty"), (2900, "empty")],
)
def test_a_feathers_lipo(bare, cell_mv, expected):
    assert state(bare(board=FEATHER), cell_mv) == expected


def test_a_gauge_that_was_never_fitted_is_no_flat_battery(bare):
    device = bare(board=FEATHER)
    device.circuit.gauge_fitted = False
    assert state(device, 3700) == "unmeasured"


@every_pico
@pytest.mark.parametrize(
    ("cell_mv", "expected"), [(1600, "good"), (1200, "good"), (1050, "low"), (950, "empty"), (720, "empty")]
)
def test_a_picos_three_cells(bare, board, cell_mv, expected):
    assert state(bare(board=board), 3 * cell_mv - DIODE_MV) == expected


@every_pico
def test_the_supply_alone_tells_a_charger_from_the_cells(bare, board):
    device = bare(board=board)
    assert [state(device, mv) for mv in (None, 5000 - DIODE_MV, 2900)] == ["unmeasured", "unmeasured", "low"]


@pytest.mark.parametrize(
    ("board", "good_mv", "low_mv", "flat_mv"),
    [
        (FEATHER, 3700, 3550, 3100),
        ("raspberry_pi_pico", 3200, 2900, 2400),
        ("raspberry_pi_pico2", 3200, 2900, 2400),
    ],
)
def test_a_game_is_warned_then_stops_saving_and_goes_on_with_usb(board, good_mv, low_mv, flat_mv):
    with Device(board=board, seed=b"battery") as device:
        pilot = Pilot(device)

        def supply(millivolts):
            device.battery_mv = millivolts
            pilot.wait(6000)

        def saves_a_roll():
            steps = device.flash.steps
            pilot.confirm()
            return device.flash.steps > steps

        tour.begin(pilot, "catastrophic-kill", 1)
        supply(good_mv)
        assert not pilot.sees("Battery low") and saves_a_roll()
        supply(low_mv)
        pilot.expect("Battery low")
        pilot.confirm()
        assert saves_a_roll()
        supply(flat_mv)
        pilot.confirm()
        assert not saves_a_roll()
        pilot.expect("battery")
        supply(None)
        pilot.confirm()
        assert saves_a_roll()
