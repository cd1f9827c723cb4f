"""Mangled scenarios give faults or a sound pack, never a traceback. UMPIRE_FUZZ multiplies them."""

import os
import random
import re
from pathlib import Path

import pytest

from umpire.engine.pack import Variable
from umpire.engine.run import run
from umpire.engine.stream import Seed, Stream
from umpire_host.cli import authoring
from umpire_host.compiler.scenario import compile_text
from umpire_host.disk.bundled import scenario_paths
from umpire_host.faults import UmpireError

TIMES = int(os.environ.get("UMPIRE_FUZZ", "1"))
SAMPLES = [*scenario_paths(), *sorted(Path(authoring.__file__).parent.glob("starter*.toml"))]
WORD = re.compile(r"""[A-Za-z_]\w*|\d+|"[^"\n]*"|\s+|.""")
ODD = [
    "0",
    "-1",
    "999",
    "40000",
    "9" * 12,
    "true",
    "[]",
    "{}",
    '""',
    "1.5",
    "é",
    "“",
    "²",
    "٣",
    "\\",
    "D66",
    "D0",
    "!",
]
ENGINE_LIMITS = re.compile("more than|too long to save|too many parts|does not exist|1000 faces")


def mangled(text, chance):
    lines = text.split("\n")
    for _ in range(chance.choice([1, 1, 2, 5])):
        at, other = chance.randrange(len(lines)), chance.choice(lines)
        words = WORD.findall(lines[at]) or [""]
        place = chance.choice([n for n, word in enumerate(words) if word.strip()] or [0])
        # A word of the same sort usually still parses, and so reaches the later stages.
        alike = [word for word in WORD.findall(text) if word[:1].isalpha() == words[place][:1].isalpha()]
        alike = [word for word in alike if word.strip() and (word[0] == '"') == (words[place][:1] == '"')]
        words[place] = chance.choice([*chance.choices(alike, k=4), chance.choice(ODD), ""])
        value = lines[at].partition("=")[0] + "=" + (other.partition("=")[2] or chance.choice(ODD))
        lines[at] = chance.choice(["".join(words)] * 6 + ["", value, value, f"{lines[at]}\n{other}"])
    return "\n".join(lines)


def try_out(text, path):
    """Return whether it compiled."""
    try:
        pack = compile_text(text, path).pack
    except UmpireError as error:
        for fault in error.faults:
            blamed = text if fault.file == str(path) else Path(fault.file).read_text(encoding="utf-8")
            assert 1 <= fault.line <= blamed.count("\n") + 1 and "device would refuse" not in fault.message
        assert any(not fault.warning for fault in error.faults)
        return False
    for number in range(len(pack.actions)):
        action = pack.action(number)
        inputs = [Variable(pack, item).high for item in pack.numbers(action.inputs)]
        outcome = run(pack, action, inputs, list(pack.numbers(pack.start)), Stream(Seed(b"", ""), "", 0))
        assert not ENGINE_LIMITS.search(outcome.refusal or "") or outcome.refusal[:12] in text
    return True


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_mangled_scenario_is_refused_or_sound(path):
    text, chance = path.read_text(encoding="utf-8"), random.Random(TIMES)
    assert try_out(text, path)
    assert not all([try_out(mangled(text, chance), path) for _ in range(8 * TIMES)])
