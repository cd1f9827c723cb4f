"""Makes a player's choice of dice to reroll: as it was given, or else by the roll's policy."""

from collections.abc import Sequence

from umpire.engine.events import Outcome
from umpire.engine.picking import offer
from umpire_host.compiler import Scenario
from umpire_host.faults import UmpireError
from umpire_host.playing import binding
from umpire_host.playing.spelling import Face, Naming, listed

_NONE = "none"


def choices(given: object) -> list[list[Face]]:
    """The faces to reroll at each pause: a list for the first, or a text with / between the pauses."""
    if isinstance(given, Sequence) and not isinstance(given, str):
        return [list(given)]
    return [binding.faces_in(part) for part in str(given).split("/")]


def pick(scenario: Scenario, outcome: Outcome, chosen: list[Face] | None) -> int:
    """The answer to the pause, which has a bit for each die."""
    throw, most, places = offer(scenario.pack, outcome)
    if chosen is None:
        return sum(1 << at for at in places)
    naming, named = Naming(scenario.pack, throw.die), binding.named_die(scenario, -throw.source)
    if chosen == [_NONE] and not (named and named.words.find(_NONE) is not None):
        return 0
    if len(chosen) > most:
        raise UmpireError(f"reroll names {len(chosen)} dice, and the limit here is {most}. Name fewer.")
    left = dict(enumerate(throw.faces))
    for face in chosen:
        value = binding.face_of(face, throw.faces, named) if named else face
        place = next((at for at, showing in left.items() if showing == value), None)
        if place is None:
            shown = listed([naming.face(each) for each in throw.faces])
            cause = f"reroll names '{face}' more often than the dice show it: {shown}"
            raise UmpireError(f"{cause}. Give the dice too, and name faces among them, or {_NONE}.")
        del left[place]
    return sum(1 << at for at in range(len(throw.faces)) if at not in left)
