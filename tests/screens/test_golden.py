"""Played turns, pixel for pixel. After a change that is meant, run `make pictures` and read the diff."""

import pytest
from PIL import Image

from tools.pictures import GOLDEN, PICTURES, WALKS, record


@pytest.mark.parametrize("name", WALKS)
def test_a_played_turn_looks_as_it_did_and_as_the_manual_shows(name, tmp_path):
    assert record(name, tmp_path).split("\n") == (GOLDEN / f"{name}.txt").read_text("utf-8").split("\n")
    for picture in tmp_path.iterdir():
        with Image.open(picture) as new, Image.open(PICTURES / picture.name) as shown:
            assert new.tobytes() == shown.tobytes(), picture.name
