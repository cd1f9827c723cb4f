import json
from pathlib import Path

import pytest

from tests.micropython.portable_game import play
from tests.support.mutants import mutants, verifies
from tools.micropython import MicroPythonError, run
from umpire_host.compiler import load
from umpire_host.disk.bundled import scenario_paths

RESOLUTIONS = 4000
SUITE = """
import unittest
result = unittest.main("conformance")
assert result.wasSuccessful()
"""


def test_the_core_behaves_on_micropython_as_on_cpython():
    packs = {path.stem: load(path).data for path in scenario_paths()}
    expected = {name: list(play(data, -(-RESOLUTIONS // len(packs)))) for name, data in packs.items()}
    # Tank Duel, which is played with cards, rolls least.
    assert all(sum(rolled for _, rolled in each) > len(each) // 50 for each in expected.values())
    damaged = list(mutants(min(packs.values(), key=len), 100, seed=1))
    files = {
        **packs,
        **{f"mutant{number}": data for number, data in enumerate(damaged)},
        **{
            name: Path(__file__).with_name(name).read_bytes()
            for name in ("conformance.py", "portable_game.py")
        },
        "expected.json": json.dumps(expected).encode(),
        "sound.json": json.dumps(list(map(verifies, damaged))).encode(),
    }
    assert "Ran 4 tests" in run(SUITE, files)


def test_the_runner_reports_an_exception():
    with pytest.raises(MicroPythonError, match="ZeroDivisionError"):
        run("1 // 0")


def test_the_heap_can_be_measured_between_parts():
    parts = [
        "import gc; gc.collect()",
        "before = gc.mem_alloc(); kept = bytes(50000); bytes(90000); gc.collect()",
    ]
    assert 50000 <= int(run([*parts, "print(gc.mem_alloc() - before)"])) < 55000
