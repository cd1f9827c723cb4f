"""Says what an action was about, for its result, the log and the undo screen."""

from micropython import const

from umpire.engine import codes
from umpire.ui.canvas import cut

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from umpire.engine.pack import Action


def about(action: "Action", inputs: "Sequence[int]", room: int) -> str:
    """Who, at whom, and the modifiers. Without a unit or a side, those of the words chosen that fit."""
    names, others, modifiers = [], [], ""
    for variable, value in zip(action.variables(), inputs):
        if variable.kind >= 0:
            names.append(variable.show(value))
        elif variable.kind == codes.TICKS or variable.low < 0:
            modifiers += " " + variable.show(value) if value else ""
        elif variable.labels:
            others.append((variable, value))
    if not names:
        words = [variable.show(value) for variable, value in others if variable.show(0) != "no"]
        while words and len(", ".join(words) + modifiers) > room:
            words.pop()
        return (", ".join(words) + modifiers).strip()
    names = names[:2]
    room -= len(modifiers) + len(names) - 1
    if len(names) == 1:
        return cut(names[0], room) + modifiers
    who, whom = names
    who = cut(who, max(room // 2, room - len(whom)))
    return who + ">" + cut(whom, room - len(who)) + modifiers
