"""Checks what a form tells before anything is logged: its guide, and the action's cautions."""

from umpire.engine import codes
from umpire_host.compiler import ir
from umpire_host.compiler.book import Book
from umpire_host.compiler.uses import Role


def check_guide(book: Book, action: ir.Program, guide: ir.Program) -> None:
    """All that a guide works out is shown, so it may read only what the form's audience may know."""
    for step in ir.walk(guide.body):
        if isinstance(step, ir.Load) and not _may_read(action.audience, step):
            name = step.field.variable.name.removesuffix(".turn")
            whom = "everyone sees this form" if action.audience == codes.PUBLIC else "this form is another's"
            remedy = "Use what is public here, or give the action the secret's side with secret = ..."
            book.report(f"'{name}' is a secret, and {whom}, even through reveal( ). {remedy}", step.place)
        if isinstance(step, ir.Show) and step.audience and step.audience.constant != codes.PUBLIC:
            book.report("a preview is for whoever sees the form. Write show, not whisper.", step.place)


def check_chance(book: Book, action: ir.Program, steps: ir.Block) -> None:
    """`steps` decide the condition or a refusal. The chance would tell of any secret that they read."""
    secrets = []
    for step in ir.walk(steps):
        if isinstance(step, ir.Load) and not _may_read(action.audience, step):
            if not (step.field.audience == codes.OWNER and action.owner and step.owner is action.owner):
                secrets.append((f"'{step.field.variable.name.removesuffix('.turn')}'", step.place))
        elif (part := step.part) and part.role is Role.TABLE:
            readers = book.audience(book.spec.tables[part.name].secret)
            if action.audience != codes.UMPIRE and readers not in (codes.PUBLIC, action.audience):
                secrets.append((f"the table {part.name}", step.place))
    for name, place in secrets[:1]:
        cause = f"this chance depends on {name} (line {place.line}), a secret from those who see the form"
        book.report(f"{cause}, even through reveal( ). Test what no secret decides, or remove it.")


def _may_read(audience: int, step: ir.Load) -> bool:
    readers: int | None = step.field.audience
    if readers == codes.OWNER and step.owner:
        readers = step.owner.constant
    return audience == codes.UMPIRE or readers in (codes.PUBLIC, audience)


def tells_secrets(action: ir.Program) -> bool:
    """Whether filling in its form, with nothing logged, could tell of a secret in the state."""
    steps = list(ir.walk(action.guide.program.body)) if action.guide else []
    if any(_is_caution(step) for step in ir.walk(action.body)):
        steps += ir.walk(action.body)
    return any(isinstance(step, ir.Load) and step.field.audience != codes.PUBLIC for step in steps)


def check_cautions(book: Book, program: ir.Program) -> None:
    """A caution that is heeded leaves no entry in the log, so nothing may have happened before it."""
    _Cautions(book).block(program.body, "")


def _is_caution(step: ir.Step) -> bool:
    return isinstance(step, ir.Show) and step.style == codes.CAUTION


class _Cautions:
    """Follows what may have happened: words that say so, "" for nothing, or None where no way leads."""

    def __init__(self, book: Book) -> None:
        self.book = book
        self.stopped: dict[ir.Scope, str | None] = {}

    def block(self, block: ir.Block, past: str | None) -> str | None:
        for step in block:
            if past is not None:
                past = self.step(step, past)
        return past

    def step(self, step: ir.Step, past: str) -> str | None:
        if _is_caution(step) and past:
            self.book.report(f"this cautions after {past}. Put the caution first.", step.place)
        if isinstance(step, ir.If):
            tested = self.block([each for clause in step.clauses for each in clause.body], past)
            return _either(self.block(step.then, tested), self.block(step.otherwise, tested))
        if isinstance(step, ir.Loop):
            lap = [each for block in ir.blocks(step) for each in block]
            after = _either(past, self.block(lap, past))
            return _either(after, self.block(lap, after)) if after != past else after
        if isinstance(step, ir.Scope):
            return _either(self.block(step.body, past), self.stopped.pop(step, None))
        if isinstance(step, ir.Stop):
            self.stopped[step.scope] = _either(self.stopped.get(step.scope), past)
        if isinstance(step, ir.Stop | ir.Refuse):
            return None
        if isinstance(step, ir.Roll):
            return "dice may have been rolled"
        if isinstance(step, ir.Ask):
            return "a question may have been asked"
        if isinstance(step, ir.Move | ir.Say) and step.change == "reveal":
            return past or "a secret may have been revealed"
        return past


def _either(one: str | None, other: str | None) -> str | None:
    return other if one is None else one or other or ""
