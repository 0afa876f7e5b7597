"""The MathML that a page may hold. The content security policy forbids style attributes."""

import re

_TAGS = (
    "math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow "
    "mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"
)
_ATTRIBUTES = (
    "accent accentunder columnalign columnlines columnspacing depth display displaystyle fence "
    "form height largeop linethickness lspace mathcolor mathsize mathvariant maxsize minsize "
    "movablelimits notation rowlines rowspacing rspace scriptlevel separator stretchy symmetric "
    "voffset width"
)
TAGS, ATTRIBUTES = set(_TAGS.split()), set(_ATTRIBUTES.split())

# How a declaration of the converter's starts, and the class in math.css that does the same.
_CLASS_FOR = {
    "text-align:left": "flush-left",
    "text-align:right": "flush-right",
    "padding-left:0;": "tight-left",
    "padding-right:0;": "tight-right",
    "width:100%": "full-width",
    "width:50%": "margin",
    "margin-left:-": "drawn-in",
    **{f"border-{side}:": f"rule-{side}" for side in ("top", "right", "bottom", "left")},
}
CLASSES = set(_CLASS_FOR.values())

_STYLE = re.compile(r' style="([^"]*)"(?=[^<>]*>)')
_COLOUR = re.compile(r"(?<![-\w])color:(#[0-9A-Fa-f]{6})")


def without_styles(mathml: str) -> str:
    return _STYLE.sub(_attributes, mathml)


def _attributes(style: re.Match[str]) -> str:
    declarations = style[1].replace(" ", "") + ";"
    classes = " ".join(name for start, name in _CLASS_FOR.items() if start in declarations)
    colour = _COLOUR.search(declarations)
    return f' class="{classes}"' * bool(classes) + (f' mathcolor="{colour[1]}"' if colour else "")
