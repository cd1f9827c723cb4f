"""Rolling an action, and its result. A secret is laid out only while peek is held."""

from micropython import const

from umpire import keys
from umpire.engine import codes
from umpire.engine.pack import Kind, Variable
from umpire.game import records
from umpire.game.game import Cautioned
from umpire.ui import font, lights, routes
from umpire.ui.about import about
from umpire.ui.canvas import COLUMNS, FOOT, HEAD, cut, first, wrap
from umpire.ui.forms import ValueLine
from umpire.ui.layout import Layout
from umpire.ui.screen import ALL_BUT_FIRST, LEAVE, NOTHING, PASS_ON, STAY, TOP, Move, Screen, leave_then, to

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from umpire.engine.events import Event
    from umpire.engine.pack import Action
    from umpire.game.game import Game
    from umpire.game.records import Record
    from umpire.ui.canvas import Canvas
    from umpire.ui.context import Context
    from umpire.ui.screens.action import ActionForm

_MOST_QUESTION_ROWS = const(2)


class Rolling:
    """An action in hand, with the form that lies below its results, if one does."""

    def __init__(self, context: "Context", game: "Game", action: "Action", form: "ActionForm | None") -> None:
        self.context = context
        self.game = game
        self.action = action
        self.form = form
        self.overruled = False  # Whether the roll in hand goes on past its cautions

    def roll(
        self, inputs: "list[int]", typed: "list[int] | None", closes: int = NOTHING, covered: bool = False
    ) -> Move:
        """Resolve, save, and only then show. Real dice are asked for, a throw at a time, until none lack."""
        overruled, self.overruled = self.overruled, False

        def go_on(typed: "list[int] | None", covered: bool) -> Move:
            self.overruled = True
            return self.roll(inputs, typed, closes, covered)

        try:
            wanted = routes.roll(self.game, self.action, inputs, typed, covered, overruled)
        except Cautioned as caution:
            return routes.caution(
                self.context, str(caution), self.action.tag(), lambda: go_on(typed, covered)
            )
        if not wanted or typed is None:
            return Move(closes, self.result(self.game.last))
        title = self.game.pack.text(wanted.caption) or self.action.title
        secret = wanted.audience != codes.PUBLIC
        return routes.typed_dice(self.context, title, wanted, lambda faces: go_on(typed + faces, secret))

    def result(self, record: "Record | None") -> "Screen | None":
        if not (record and shown(record)):
            return None
        return routes.picking(self, record) if record.question < 0 else Result(self, record)

    def open_form(self) -> Move:
        if self.form:
            return self.form.refill()
        if self.action.number == records.FREE_DICE:
            return routes.free_dice(self.context)
        return routes.action_form(self.context, self.game, self.action)


def shown(record: "Record") -> bool:
    """A step of the clock with nothing to tell has no result."""
    if not record.is_result():
        return False
    if record.subject != codes.NEXT or record.flags & records.HINTED or record.kind == records.PAUSE:
        return True
    return any(event.style != codes.CAUTION for event in record.events())


def logged(context: "Context", game: "Game", record: "Record") -> "View":
    action = action_of(game, record)
    view = View(context, game, action, record)
    view.title = "T%d %s" % (record.turn, action.title)
    return view


def show_last(context: "Context", game: "Game", earlier: bool) -> Move:
    """With `earlier`, look back past corrections, undos and silent steps of the clock."""
    record = game.paused() or game.last
    if record and shown(record):
        return Move(NOTHING, Rolling(context, game, action_of(game, record), None).result(record))
    index = game.top
    while earlier and game.log.count:
        record = game.record(max(0, index))
        if shown(record) and (index >= 0 or record.is_opening(0)):
            return to(logged(context, game, record))
        if index < 0:
            break
        context.hardware.feed()
        index = record.below
    return STAY


def action_of(game: "Game", record: "Record") -> "Action":
    return (
        routes.free_dice_action() if record.subject == records.FREE_DICE else game.pack.action(record.subject)
    )


class View(Screen):
    """A record's result, as the log shows it too."""

    is_result = True
    read = False  # While unlocked, the secret comes first, and then what the table may see.

    def __init__(self, context: "Context", game: "Game", action: "Action", record: "Record") -> None:
        super().__init__(context, "Due now" if record.subject == codes.NEXT else action.title)
        self.game = game
        self.record = record
        self.has_secrets = record.flags & records.HINTED != 0
        self.tag = action.tag()
        if record.flags & records.TYPED:
            self.tag = "HOUSE TYPED" if action.marks & codes.HOUSE_RULE else "TYPED"
        self.about = ""
        if record.subject >= 0 and not record.flags & records.PRIVATE:
            self.about = about(action, record.inputs, COLUMNS - len(self.tag) - bool(self.tag))
        self.public = self.layout(0)
        self.secret_page = 0
        self.lights = lights.MOODS[self.public.mood]

    def shows_secret(self) -> bool:
        return self.has_secrets and self.context.peeking and not (self.read and self.context.unlocked)

    def layout(self, page: int) -> Layout:
        wordless = "SECRET" if self.has_secrets else "DONE"
        if self.record.kind == records.PAUSE:
            wordless = "CHOOSE" if self.record.question else "REAL DICE"
        return Layout(self.game.pack, self.record.events, wordless, page)

    def secret(self) -> Layout:
        def seen() -> "Iterator[Event]":
            return (event for event in self.record.events(True) if self.context.may_see(event.audience))

        wordless = "DICE ONLY" if first(seen(), 1) else "NO SECRET FOR YOU"
        return Layout(self.game.pack, seen, wordless, self.secret_page)

    def turn_page(self, step: int) -> Move:
        if self.shows_secret():
            self.secret_page = max(0, min(self.secret_page + step, self.secret().page_count - 1))
        elif 0 <= self.public.page + step < self.public.page_count:
            self.public = self.layout(self.public.page + step)
        return STAY

    def press(self, key: int) -> Move:
        if key == keys.GO and self.shows_secret() and self.context.unlocked:
            return self.read_on(LEAVE)
        return self.turn_page(keys.VERTICAL[key]) if key in keys.VERTICAL else LEAVE

    def read_on(self, then: Move) -> Move:
        """Go through the secret's pages, and then to the open part if that has anything to tell."""
        if self.secret_page + 1 < self.secret().page_count:
            return self.turn_page(1)
        self.read = True
        return STAY if self.record.kind == records.PAUSE or first(self.record.events(), 1) else then

    def draw(self, canvas: "Canvas") -> None:
        if self.shows_secret():
            secret = self.secret()
            canvas.rule(HEAD, font.LOCK + "Secret", self.tag or "OPEN" * self.context.unlocked)
            secret.draw(canvas)
            foot = "GO next" if codes.THEN in secret.prompts else "GO ok" if self.context.unlocked else ""
            canvas.rule(FOOT, mark(secret), "GO more" if secret.page + 1 < secret.page_count else foot)
            return
        self.secret_page = 0
        canvas.rule(HEAD, self.header(), self.tag)
        self.public.draw(canvas)
        marks = (mark(self.public) + " " + self.peek_mark()).strip(" ")
        self.draw_foot(canvas, marks)

    def header(self) -> str:
        """The title gives way to what the result was about."""
        room = COLUMNS - len(self.tag) - bool(self.tag) - len(self.title) - len(": ")
        if self.about and len(self.about) <= room:
            return "%s: %s" % (self.title, self.about)
        return self.about or self.title

    def draw_foot(self, canvas: "Canvas", marks: str) -> None:
        canvas.rule(FOOT, marks, "BACK")


def mark(layout: Layout) -> str:
    number, count = layout.page + 1, layout.page_count
    return "%s%d/%d" % (font.DOWN if number < count else font.UP, number, count) if count > 1 else ""


class Result(View):
    """The latest result: go answers its question, opens the next form, or rolls the same again."""

    leads_to_result = True

    def __init__(self, rolling: Rolling, record: "Record") -> None:
        super().__init__(rolling.context, rolling.game, rolling.action, record)
        self.rolling = rolling
        self.answer = None
        if record.question:
            question = Variable(self.game.pack, record.question)
            members = (
                Kind(self.game.pack, question.kind).members(self.game.state) if question.kind >= 0 else ()
            )
            self.answer = ValueLine(question, members[0] if members else None)
            self.answer.members = members
            self.answer.label = question.label or self.game.pack.expand(
                self.public.prompts.get(codes.QUESTION, b"")
            )
        # Without dice, a second press would only spend something twice.
        self.again = record.had_dice() and record.subject != codes.NEXT and not record.flags & records.PRIVATE
        self.again = self.again and not rolling.action.marks & codes.NOT_AGAIN

    def press(self, key: int) -> Move:
        if key in keys.VERTICAL and (self.public.page_count > 1 or self.shows_secret() or self.answer):
            return super().press(key)
        if key == keys.GO:
            return self.go()
        if key in keys.HORIZONTAL and self.answer:
            return self.answer.change(keys.HORIZONTAL[key], self.context.stride)
        if key == keys.LEFT and self.record.subject != codes.NEXT:
            return leave_then(self.rolling.open_form)
        return Move(ALL_BUT_FIRST) if key in (keys.BACK, keys.LEFT) else PASS_ON

    def leads_to(self) -> "tuple[Action, dict[int, int]] | None":
        """The action that its `then` names, and the values for that form by the input's number."""
        pack, layout = self.game.pack, self.secret() if self.shows_secret() else self.public
        if codes.THEN not in layout.prompts or self.record.kind == records.PAUSE:
            return None
        try:
            number, *pairs = [int(word) for word in pack.expand(layout.prompts[codes.THEN]).split()]
            given = {pairs[at]: pairs[at + 1] for at in range(0, len(pairs), 2)}
        except (ValueError, IndexError):  # Only a pack that no compiler wrote
            return None
        if number == self.rolling.action.number:
            return self.rolling.action, given
        return (pack.action(number), given) if codes.FIRST_ACTION <= number < len(pack.actions) else None

    def go(self) -> Move:
        record = self.record
        typed = record.flags & records.TYPED
        then = self.leads_to()
        if then and not self.pending():
            action, given = then
            return Move(
                ALL_BUT_FIRST, None, lambda: routes.action_form(self.context, self.game, action, given)
            )
        if self.shows_secret() and self.context.unlocked:
            return self.read_on(Move(ALL_BUT_FIRST))
        if self.shows_secret() or self.pending():  # Under peek, nobody could see that go had rolled again.
            return self.turn_page(1)
        if self.answer:
            inputs = record.inputs + [self.answer.value]
            return self.rolling.roll(inputs, record.typed[:] if typed else None, TOP)
        if record.kind == records.PAUSE:
            return self.rolling.roll(record.inputs, record.typed[:], TOP)
        if self.again:
            inputs = record.inputs[: self.rolling.action.input_count()]
            guide = self.rolling.action.guide()
            if (
                guide
                and guide.narrowed
                and routes.guide(self.game, guide, inputs, codes.OPENING - 1, -1, codes.PUBLIC)[0]
            ):
                return leave_then(self.rolling.open_form)  # The same inputs no longer fit.
            return self.rolling.roll(inputs, [] if typed else None, TOP)
        return Move(ALL_BUT_FIRST)

    def pending(self) -> bool:
        """Go turns the page while words are still to come. Pages of dice alone can be passed over."""
        layout = self.secret() if self.shows_secret() else self.public
        return layout.page < layout.last_with_words

    def draw_foot(self, canvas: "Canvas", marks: str) -> None:
        if self.pending():
            canvas.rule(FOOT, marks, "GO more")
        elif self.answer:
            question, answer = self.answer.label, self.answer.text(True)
            if len(question) + len(answer) >= COLUMNS:
                for row, text in enumerate(first(wrap(question), _MOST_QUESTION_ROWS)):
                    canvas.erase(HEAD + row)
                    canvas.line(HEAD + row, text)
                question = ""
            canvas.line(FOOT, question, answer)
            canvas.select(FOOT)
        elif self.record.kind == records.PAUSE:
            canvas.rule(FOOT, marks, "GO type")
        else:
            then = self.leads_to()
            foot = "GO " + then[0].title if then else "GO again" if self.again else "GO ok"
            canvas.rule(FOOT, marks, cut(foot, COLUMNS - len(marks) - 1))
