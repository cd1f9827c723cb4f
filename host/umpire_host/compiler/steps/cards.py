"""Compiles the cards that lay out one unit on the device's Units screen."""

from umpire.engine import codes
from umpire_host.compiler import ir
from umpire_host.compiler.book import Book
from umpire_host.compiler.model import Kind, Variable
from umpire_host.compiler.steps import calls
from umpire_host.compiler.steps.actions import begin


def cards(book: Book) -> dict[Kind, ir.Program]:
    """Each is an action whose one input is the unit, under its roster's name."""
    found = {}
    for name, spec in book.spec.rosters.items():
        kind = book.kinds.get(name)
        if spec.card is not None and kind and kind.keys:
            found[kind] = _card(book, name, kind, spec.card)
    return found


def _card(book: Book, name: str, kind: Kind, steps: str) -> ir.Program:
    place = book.source.place("rosters", name, "card")
    unit = Variable(name, kind.title, kind, 0, len(kind.keys) - 1)
    builder = begin(book, f":the card of {name}", kind.title, place, [unit])
    with book.item(place):
        statements = book.steps(steps, "rosters", name, "card")
        if not statements:
            book.report(f"this card has no steps. Write some, such as 'show \"{{{name}.side}}\"'.")
        calls.survey(builder, statements)
        builder.frame.assigned.setdefault(name, []).append(0)
        calls.keep(builder, name, builder.typed(kind, builder.program.registers[0]))
        calls.scoped(builder, statements)
    for step in ir.walk(builder.program.body):
        is_line = isinstance(step, ir.Show) and step.style == codes.LINE
        if isinstance(step, ir.Effect) and not (is_line or isinstance(step, ir.Stop)):
            book.report("a card can only look, with show and whisper. Use an action for this.", step.place)
    return builder.program
