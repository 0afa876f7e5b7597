"""LaTeX formulas in a teacher's text: finding them, and setting them as MathML."""

from courses.mathematics.converting import Typeset, typeset
from courses.mathematics.finding import Formula, find_formulas
from courses.mathematics.markup import ATTRIBUTES, CLASSES, TAGS

__all__ = ["ATTRIBUTES", "CLASSES", "TAGS", "Formula", "Typeset", "find_formulas", "typeset"]
