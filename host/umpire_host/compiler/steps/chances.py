"""Compiles an action's `chance`: a condition on what the action gives. `compiler/chance` tables it."""

from umpire_host.compiler import ir
from umpire_host.compiler.model import Wrong
from umpire_host.compiler.reading import syntax
from umpire_host.compiler.steps.builder import Builder
from umpire_host.compiler.steps.values import clauses
from umpire_host.compiler.uses import Role


def condition_of(builder: Builder, text: str, inputs: dict[str, ir.Value]) -> ir.Clause:
    """Steps that could follow the action's own. They are no part of it, and the device never runs them."""
    program, node = builder.program, syntax.expression(text)
    body: ir.Block = []
    with builder.inside(Role.CONDITION, program.name) as frame, builder.into(body):
        frame.names |= inputs | program.outputs
        frame.sure = set(frame.names)
        frame.broken |= builder.book.spec.actions[program.name].ask.keys() - inputs.keys()
        holds = builder.variable(0)
        try:
            branch = ir.If(clauses(builder, node))
        except Wrong as wrong:
            given = ", ".join(program.outputs) or "nothing"
            raise Wrong(f"{wrong.message} A chance is about what {program.name} gives: {given}.") from None
        with builder.into(builder.emit(branch).then):
            builder.move(holds, 1)
    if any(isinstance(step, ir.Effect) for step in ir.walk(body)):
        remedy = 'Name the result in the steps, and test that, as in chance = "kills > 0".'
        raise Wrong(f"a chance cannot roll, draw, ask or use an action. {remedy}")
    return ir.Clause(body, holds)
