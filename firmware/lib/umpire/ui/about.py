"""Says what an action was about, for its result, the log and the undo screen."""

from micropython import const

from umpire.engine import codes
from umpire.ui.canvas import cut

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from umpire.engine.pack import Action


def about(action: "Action", inputs: "Sequence[int]", room: int) -> str:
    """Who, at whom, and the modifiers. Without a unit or a side, the words that were chosen."""
    names, words, modifiers = [], [], ""
    for variable, value in zip(action.variables(), inputs):
        if variable.kind >= 0:
            names.append(variable.show(value))
        elif variable.kind == codes.TICKS or variable.low < 0:
            modifiers += " " + variable.show(value) if value else ""
        elif variable.labels and variable.show(0) != "no":
            words.append(variable.show(value))
    if not names:
        return (cut(", ".join(words), room - len(modifiers)) + modifiers).strip()
    names = names[:2]
    room -= len(modifiers) + len(names) - 1
    shortest = min(room // 2, min([len(name) for name in names])) if len(names) > 1 else 0
    who = cut(names[0], room - shortest if len(names[0]) >= len(names[-1]) else room // 2)
    return ">".join([who] + [cut(name, room - len(who)) for name in names[1:]]) + modifiers
