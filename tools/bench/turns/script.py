"""A turn is written as the work to be done, not as keys."""

from collections.abc import Sequence
from typing import NamedTuple

from tools.bench.shortest import Job, Wanted


class Work(NamedTuple):
    """A job of the first release, and the jobs that do the same today."""

    released: Job
    today: Sequence[Job]


class Turn(NamedTuple):
    """`released` is its count at commit 24f6efa. Changing those jobs needs a new one (docs/emulator.md)."""

    game: str
    number: int
    released: int
    jobs: list[Work]


def job(action: str, *, peek: bool = False, faces: Sequence[int] = (), **inputs: Wanted) -> Job:
    return Job(action, inputs, peek, faces)


def do(
    action: str,
    *,
    peek: bool = False,
    faces: Sequence[int] = (),
    now: Sequence[Job] | None = None,
    **inputs: Wanted,
) -> Work:
    """`now` is given where today's game does this work in other actions, or in none of its own."""
    released = Job(action, inputs, peek, faces)
    return Work(released, [released] if now is None else now)


NEXT = do("next")
