"""`python -m tools.bench.turns [GAME ...]` prints the keys of each job."""

import sys

from tools.bench.turns import TURNS, play, todays

for turn in TURNS:
    if turn.game in sys.argv or len(sys.argv) == 1:
        keys = play(turn.game, todays(turn), turn.number)
        print(f"{turn.game}: {sum(map(len, keys))} presses, against the release's {turn.released}")
        for job, pressed in zip(todays(turn), keys, strict=True):
            print(f"  {len(pressed):3} {job.action:14} {' '.join(pressed)}")
