"""What teachers write for LaTeX, MathJax or KaTeX, put in terms that the converter knows."""

import re

_SAME_AS = {
    r"\text{#1}": "mbox hbox textnormal textup textmd",
    r"\mathbb{#1}": "mathds mathbbm",
    r"\boldsymbol{#1}": "pmb",
    r"\begin{subarray}{c}#1\end{subarray}": "substack",
    r"\begin{gathered}#1\end{gathered}": "displaylines",
    r"\begin{aligned}#1\end{aligned}": "eqalign",
    "{#1}": "mathnormal mathclap mathllap mathrlap smash vcenter ensuremath",
    r"\operatorname{sign}": "sign",
    r"\left\lVert #1\right\rVert": "norm",
    r"\left\lvert #1\right\rvert": "abs",
    r"\mathbb{E}": "E",
    r"\mathrel{\perp\!\!\!\perp}": "indep",
    r"\text{LaTeX}": "LaTeX",
    r"\text{TeX}": "TeX",
    r"\text{€}": "euro",
    r"\\": "cr",
}
MACROS = {name: meaning for meaning, names in _SAME_AS.items() for name in names.split()}

# Each with how it begins and ends for the converter.
_ENVIRONMENTS = {
    "split": ("{aligned}", "{aligned}"),
    "alignedat": ("{aligned}", "{aligned}"),
    "alignat": ("{align}", "{align}"),
    "alignat*": ("{align*}", "{align*}"),
    "flalign": ("{align}", "{align}"),
    "flalign*": ("{align*}", "{align*}"),
    "multline*": ("{gather*}", "{gather*}"),
    "eqnarray": ("{darray}{rcl}", "{darray}"),
    "eqnarray*": ("{darray}{rcl}", "{darray}"),
    "smallmatrix": ("{matrix}", "{matrix}"),
    "displaymath": ("{equation*}", "{equation*}"),
}
_EDGE = re.compile(r"\\(begin|end)\{([A-Za-z]+\*?)\}((?<=at\})\{\d+\}|(?<=at\*\})\{\d+\})?")
_NUMBERED = re.compile(r"\\begin\{(?:align|equation|gather|multline)\*?\}")
_TEXT = re.compile(r"(\\(?:text(?:bf|it|tt|rm|sf|normal)?|mbox))\{([^{}]*+)\}")
_NESTING = re.compile(r"\\begin\b|\\end\b|\\.|[{}&]", re.DOTALL)
_SIZE = re.compile(r"\\(?:tiny|scriptsize|footnotesize|small|normalsize|[lL]arge|LARGE|[hH]uge)\b")
_HEX_COLOUR = re.compile(r"(\\(?:text)?color)\{#([0-9A-Fa-f]{3}|[0-9A-Fa-f]{6})\}")
_PERCENT = re.compile(r"(?<=\d)%|(?<=\d )%(?! *[^\W\d])")


def standardised(latex: str) -> str:
    latex = _PERCENT.sub(r"\\%", latex)  # LaTeX would take the rest of the line for a comment.
    latex = _TEXT.sub(_text, _SIZE.sub("", latex))
    latex = _HEX_COLOUR.sub(_colour, _EDGE.sub(_edge, latex))
    if "{darray}" in latex:
        latex = re.sub(r"\\(?:nonumber|notag)\b", "", latex)
    outermost = set(_outermost_tokens(latex))
    if r"\\" in outermost:
        name = "align*" if "&" in outermost else "gather*"
    elif re.search(r"\\(tag|label)\b", latex) and not _NUMBERED.search(latex):
        name = "equation*"
    else:
        return latex
    return f"\\begin{{{name}}}{latex}\n\\end{{{name}}}"


def _text(found: re.Match[str]) -> str:
    """Words with a formula among them become words, a formula and words."""
    pieces = re.split(r"(?<!\\)\$", found[2])
    pieces[::2] = [
        found[1] + "{" + re.sub(r"(?<!\\)[_%&#]", r"\\\g<0>", p) + "}" for p in pieces[::2]
    ]
    return "{" + "".join(pieces) + "}" if len(pieces) > 1 else pieces[0]


def _edge(found: re.Match[str]) -> str:
    if found[2] not in _ENVIRONMENTS:
        return found[0]
    return "\\" + found[1] + _ENVIRONMENTS[found[2]][found[1] == "end"]


def _colour(found: re.Match[str]) -> str:
    digits = found[2] if len(found[2]) == 6 else "".join(digit * 2 for digit in found[2])
    return f"{found[1]}[HTML]{{{digits}}}"


def _outermost_tokens(latex: str) -> list[str]:
    depth, tokens = 0, []
    for token in _NESTING.findall(latex):
        depth += (token in ("{", r"\begin")) - (token in ("}", r"\end"))
        if depth == 0:
            tokens.append(token)
    return tokens
