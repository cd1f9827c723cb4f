"""Puts the sheet's parts together, and chooses the file that it may be written to."""

from pathlib import Path

from umpire_host.compiler import Scenario
from umpire_host.compiler.solving.budget import MOST_WORK, Budget
from umpire_host.disk.output_file import OutputFile
from umpire_host.odds.summary import percent, short_fraction
from umpire_host.playing import binding
from umpire_host.reports.pages import render
from umpire_host.reports.sheet import forces, words
from umpire_host.reports.sheet.actions import actions
from umpire_host.reports.sheet.clock import dues
from umpire_host.reports.sheet.secrets import Secrets
from umpire_host.reports.sheet.tables import tables

_SIGNATURE = b'<meta name="generator" content="Pocket Umpire sheet'


def sheet_file(path: Path, scenario: Scenario, force: bool) -> OutputFile:
    """Only an earlier sheet is replaced unasked. A link to one stays a link."""
    return OutputFile(
        path.resolve() if path.is_symlink() and path.is_file() else path,
        example="sheet.html",
        force=force or _is_sheet(path),
        sources=scenario.sources,
        if_taken="this file exists, and is not a sheet. Choose another name, or give --force to replace it.",
    )


def _is_sheet(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _SIGNATURE in file.read(300)


def sheet(scenario: Scenario, players: bool) -> str:
    """Each part leaves out its own secrets, so the template is never given one to hide."""
    book, state = scenario.book, binding.state_of(scenario, {})
    secrets, budget = Secrets(book), Budget(2 * MOST_WORK)
    printed = tables(scenario, state, secrets, players, budget)
    offered = actions(scenario, state, secrets, players, budget)
    written = [each for each in offered if each.name in book.spec.actions]
    # An action that only others use has no card, unless it has a note or odds to print.
    with_cards = [each for each in written if each.listed or each.spec.note or each.cases]
    kinds = list(dict.fromkeys(each.kind for each in with_cards))
    falling = dues(scenario, secrets, players, {name: each.title for name, each in printed.items()})
    entries = [*printed.values(), *written, *falling]
    spec = book.spec
    return render(
        "sheet.html",
        title=spec.title,
        credit=spec.credit,
        about=spec.about,
        players=players,
        sides=spec.sides,
        turns=spec.turns,
        phases=[words.spaced(phase) for phase in spec.phases],
        offered=[each for each in offered if each.listed],
        dues=falling,
        tables=list(printed.values()),
        actions=sorted(with_cards, key=lambda each: kinds.index(each.kind)),
        rosters=forces.rosters(scenario, state, players),
        options=forces.options(scenario),
        counters=forces.counters(book, state, players),
        dice=forces.dice(book),
        stocks=forces.stocks(book, state, secrets, players),
        notes=spec.notes,
        house_rules=[each for each in entries if each.spec.house_rule is not None],
        readings=[each for each in entries if each.spec.reading is not None],
        percent=percent,
        short_fraction=short_fraction,
        spaced=words.spaced,
        measured=words.measured,
    )
