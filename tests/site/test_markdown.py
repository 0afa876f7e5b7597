import pytest

from courses.lessons import Embed, parts
from courses.markdown import to_html


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("$f(a; -1)$", '<mo>;</mo><mo lspace="0" rspace="0">−</mo>'),
        ("$0{,}5$", '<mo rspace="0">,</mo>'),
        ("<details><summary>A</summary>So **big**.</details>", "<strong>big</strong>"),
        ("<pre>a **b**</pre>", "a **b**"),
        ("![Of $x<y$](a.png)", 'alt="Of x&lt;y"'),
        ("So $x$, then", "</math></span>,</span> then"),
        (r"$\text{<b>a</b>}$", "&lt;b&gt;a"),
        ("<details><summary>Why</summary>So</details>", "<summary>Why</summary>"),
        ("|a|\n|-:|\n|1|", '<td align="right">'),
        ("![A](a.png)", 'src="/here/a.png"'),
    ],
)
def test_it_renders(source, expected):
    assert expected in to_html(source, "/here/")


@pytest.mark.parametrize(
    ("source", "harm"),
    [
        ("<script>alert(1)</script>", "alert"),
        ('<p onclick="a()" style="color: red" id="main">a</p>', "="),
        ('<a href="javascript:a()">a</a>', "href"),
        (r"$\href{javascript:a()}{x}$", "<a"),
        (r"$\style{color:red}{x} \class{card}{y}$", '"card"'),
        (r"$\text{</math><img src=a.png onerror=a()>}$", "<img"),
        (r"$\color{red}x \begin{aligned}a&=b\end{aligned}$", 'style="c'),
        ("<img alt='$\\text{' onerror='a()}$'>", ' onerror="'),
        ("![a](https://example.org/a.png) ![b](../a.png)", "src"),
        ("<form><input></form><iframe></iframe><svg></svg>", "<"),
        ('<div class="card" hx-get="/">a</div>', "card"),
    ],
)
def test_it_removes_what_could_act(source, harm):
    assert harm not in to_html(source)


@pytest.mark.parametrize(
    "latex",
    ["x^", r"\frac{1", r"\left(", "a_1_2", r"\nosuch", r"\def\a{\a\a}\a", r"\sqrt" * 390 + " x"],
)
def test_a_bad_formula_gives_a_message_in_its_place(latex):
    html = to_html(f"Before ${latex}$ after $y$")
    assert 'class="fault"' in html
    assert "<mi>y</mi>" in html


@pytest.mark.parametrize(
    "source",
    ["a" * 60_001, "a\n" * 2001, "<div></b>" * 41, "|-" * 31, "{{ figure a }}\n" * 61],
    ids=["long", "lines", "deep", "wide", "embeds"],
)
def test_a_text_past_a_limit_is_refused_with_the_limit(source):
    [message] = parts(source)
    assert " may " in message


def test_an_embed_may_be_spaced_freely_and_is_plain_text_in_code():
    found = parts("{{figure  a}} \n\n```\n{{ figure b }}\n```")
    assert [part for part in found if isinstance(part, Embed)] == [Embed("figure", "a")]
    assert "{{ figure b }}" in found[-1]


def test_what_follows_an_embed_stays_inside_its_details():
    body = "<details><summary>Answer</summary>\n{{ figure a }}\nIt is 7.\n</details>\n\nNext"
    before, embed, after = parts(body)
    assert (embed, "</details>" in before) == (Embed("figure", "a"), False)
    assert after.index("It is 7.") < after.index("</details>") < after.index("Next")


def test_an_embed_never_lands_inside_a_tag():
    found = parts('<pre title="\n{{ figure a }}\n">x</pre>')
    assert Embed("figure", "a") not in found
