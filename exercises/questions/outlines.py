"""A question as an editor shows it: one key for all languages, and rows of text in each.

A student's page translates a text by its place in the form. Sharing the key and the rows keeps
every language in step, so that an option never turns into another when the language changes.
"""

from dataclasses import dataclass, field

from exercises.questions.forms import Question, QuizForm, WrittenForm

CHOICE, MATCH, ORDER, NUMBER, WRITTEN = KINDS = ("choice", "match", "order", "number", "written")


@dataclass(frozen=True)
class Row:
    """An option and why it is wrong, an item and its match, a step, or a point of a rubric."""

    text: str
    beside: str = ""
    is_right: bool = False


@dataclass(frozen=True)
class Outline:
    """`explain` is a written question's model answer."""

    kind: str
    title: str = ""
    ask: str = ""
    explain: str = ""
    rows: list[Row] = field(default_factory=list)
    number: str = ""
    places: int | None = None

    @property
    def key(self) -> object:
        """What must be the same in every language."""
        matches = [row.beside for row in self.rows] if self.kind == MATCH else []
        rights = [row.is_right for row in self.rows]
        return self.kind, rights, [matches.index(m) for m in matches], self.number, self.places

    def question(self) -> Question:
        rows, asked = self.rows, (self.ask, self.explain)
        if self.kind == CHOICE:
            right = tuple(row.text for row in rows if row.is_right)
            return Question(*asked, right, {r.text: r.beside for r in rows if not r.is_right})
        if self.kind == MATCH:
            return Question(*asked, match={row.text: row.beside for row in rows})
        if self.kind == ORDER:
            return Question(*asked, order=tuple(row.text for row in rows))
        return Question(*asked, number=self.number, places=self.places)

    def written(self) -> WrittenForm:
        return WrittenForm(self.title, self.ask, self.explain, tuple(r.text for r in self.rows))


def outlines_of(form: QuizForm | WrittenForm) -> list[Outline]:
    if isinstance(form, WrittenForm):
        return [Outline(WRITTEN, form.title, form.ask, form.model, [*map(Row, form.rubric)])]
    return [_outline(form.title, question) for question in form.question]


def form_of(title: str, outlines: list[Outline]) -> QuizForm | WrittenForm:
    if outlines[0].kind == WRITTEN:
        return outlines[0].written()
    return QuizForm(title, tuple(outline.question() for outline in outlines))


def _outline(title: str, q: Question) -> Outline:
    kind = CHOICE if q.right else MATCH if q.match else ORDER if q.order else NUMBER
    rows = [
        *(Row(option, is_right=True) for option in q.right),
        *(Row(*pair) for pair in (q.wrong | q.match).items()),
        *map(Row, q.order),
    ]
    return Outline(kind, title, q.ask, q.explain, rows, q.number, q.places)
