"""Draw a chart as SVG. Colours come from the page's style sheet, so dark mode needs no redraw."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from xml.etree.ElementTree import Element, SubElement, tostring

from exercises.charts import TIE, Axis, Bar, Chart, Coordinate, Line, Point, Regions
from exercises.messages import render

WIDTH, HEIGHT = 400, 392
LEFT, RIGHT, TOP, BOTTOM = 50, 384, 14, 348
LETTER_WIDTH, LETTER_HEIGHT = 8, 12  # About what a point's name takes, in the style sheet's font.
STACK_LIFT = 12  # Keeps a star at the foot of a stack clear of the numbers below it.

# Shape repeats what colour says, for readers who cannot tell the colours apart.
SHAPES = (
    "M-6.5 0a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0",
    "M-6-6h12v12h-12z",
    "M0-7.5l7.5 13h-15z",
    "M0-8l8 8l-8 8l-8-8z",
)
QUERY_SHAPE = "M0-10l2.9 6.4l6.9.8l-5.1 4.7l1.4 6.9l-6.1-3.5l-6.1 3.5l1.4-6.9l-5.1-4.7l6.9-.8z"


def shape(group: int | None) -> str:
    return QUERY_SHAPE if group is None else SHAPES[group % len(SHAPES)]


def colour_class(group: int | None) -> str:
    return "group-none" if group is None else f"group-{group % len(SHAPES)}"


def draw(chart: Chart, language: str) -> str:
    label = render(chart.description, language)
    svg = Element("svg", {"viewBox": f"0 0 {WIDTH} {HEIGHT}", "role": "img", "aria-label": label})
    canvas = _Canvas(svg, chart, language)
    canvas.axes()
    for mark in chart.marks:
        match mark:
            case Point():
                canvas.point(mark)
            case Line():
                canvas.line(mark)
            case Bar():
                canvas.bar(mark)
            case Regions():
                canvas.regions(mark)
    canvas.names([mark for mark in chart.marks if isinstance(mark, Point)])
    return tostring(svg, encoding="unicode")


@dataclass(frozen=True)
class _Canvas:
    svg: Element
    chart: Chart
    language: str

    def x(self, value: Coordinate) -> float:
        return _position(value, self.chart.x, LEFT, RIGHT)

    def y(self, value: Coordinate) -> float:
        foot = BOTTOM if self.chart.y.title else BOTTOM - STACK_LIFT
        return _position(value, self.chart.y, foot, TOP)

    def add(self, tag: str, style: str, text: str | None = None, **attributes: object) -> None:
        written = {name: str(value) for name, value in attributes.items()}
        SubElement(self.svg, tag, {"class": style, **written}).text = text

    def axes(self) -> None:
        ends = (float(axis.ticks[end]) for axis in (self.chart.x, self.chart.y) for end in (0, -1))
        area = {"x": LEFT, "y": TOP, "width": RIGHT - LEFT, "height": BOTTOM - TOP}
        self.add("rect", "area", None, **area, **{"data-ends": " ".join(map(str, ends))})
        for tick in self.chart.x.ticks:
            self.add("path", "grid-line", d=f"M{self.x(tick)} {TOP}V{BOTTOM}")
            self.add("text", "tick-x", render(tick, self.language), x=self.x(tick), y=BOTTOM + 18)
        # An axis with no title only stacks marks that would coincide. Its heights mean nothing.
        for tick in self.chart.y.ticks if self.chart.y.title else ():
            self.add("path", "grid-line", d=f"M{LEFT} {self.y(tick)}H{RIGHT}")
            self.add("text", "tick-y", render(tick, self.language), x=LEFT - 7, y=self.y(tick) + 4)
        across, up = (render(axis.title, self.language) for axis in (self.chart.x, self.chart.y))
        self.add("text", "axis-title", across, x=(LEFT + RIGHT) / 2, y=HEIGHT - 5)
        self.add("text", "axis-title", up, x=-(TOP + BOTTOM) / 2, y=13, transform="rotate(-90)")

    def point(self, point: Point) -> None:
        x, y = self.x(point.x), self.y(point.y)
        if point.ringed:
            self.add("circle", "ring", cx=x, cy=y, r=6 + 6 * point.size)
        style = f"point {colour_class(point.group)}"
        place = f"translate({x} {y}) scale({point.size:.2f})"
        self.add("path", style, d=shape(point.group), transform=place)
        if point.dragged_by:
            sliders = {"data-sliders": " ".join(point.dragged_by)}
            self.add("circle", "handle", None, cx=x, cy=y, r=20, **sliders)

    def names(self, points: Sequence[Point]) -> None:
        """Each takes the corner of its point where it is hidden least. Short ones choose first."""
        spots = [(self.x(point.x), self.y(point.y)) for point in points]
        names = [render(point.name, self.language) for point in points]
        taken = [_Patch(x - 7, y - 7, 14, 14) for x, y in spots]
        for name, (x, y) in sorted(zip(names, spots, strict=True), key=lambda pair: len(pair[0])):
            if name:
                patch = min(_corners(x, y, name), key=lambda corner: corner.hidden(taken))
                taken.append(patch)
                self.add("text", "point-name", name, x=patch.left, y=patch.top + LETTER_HEIGHT)

    def line(self, line: Line) -> None:
        style = f"line {colour_class(line.group)}{' dashed' if line.dashed else ''}"
        points = " ".join(f"{self.x(x)},{self.y(y)}" for x, y in line.through)
        self.add("polyline", style, points=points)

    def bar(self, bar: Bar) -> None:
        outline = (
            f"M{self.x(bar.left)} {self.y(0)}V{self.y(bar.height)}H{self.x(bar.right)}V{self.y(0)}z"
        )
        self.add("path", f"bar {colour_class(bar.group)}", d=outline)

    def regions(self, regions: Regions) -> None:
        """One path for each group, made of its runs of cells. Ties are hatched."""
        runs = defaultdict(list)
        for row, cells in enumerate(regions.cells):
            column = 0
            for group, run in groupby(cells):
                length = len(list(run))
                runs[group].append(f"M{column} {row}h{length}v1h-{length}z")
                column += length
        width, height = (RIGHT - LEFT) / len(regions.cells[0]), (TOP - BOTTOM) / len(regions.cells)
        place = f"translate({LEFT} {BOTTOM}) scale({width:.4f} {height:.4f})"
        if TIE in runs:
            hatch = {"id": "tie", "width": "1", "height": "1", "patternUnits": "userSpaceOnUse"}
            SubElement(
                SubElement(self.svg, "pattern", hatch), "path", {"class": "hatch", "d": "M0 0L1 1"}
            )
        for group, outlines in runs.items():
            style = "region-tie" if group == TIE else f"region {colour_class(group)}"
            self.add("path", style, d="".join(outlines), transform=place)


@dataclass(frozen=True)
class _Patch:
    left: float
    top: float
    width: float
    height: float

    def shared_with(self, other: "_Patch") -> float:
        across = min(self.left + self.width, other.left + other.width) - max(self.left, other.left)
        down = min(self.top + self.height, other.top + other.height) - max(self.top, other.top)
        return max(across, 0) * max(down, 0)

    def hidden(self, taken: Sequence["_Patch"]) -> int:
        """The area that lies on something else, or off the picture."""
        outside = self.width * self.height - self.shared_with(_Patch(0, 0, WIDTH, HEIGHT))
        return round(outside + sum(map(self.shared_with, taken)))


def _corners(x: float, y: float, name: str) -> list[_Patch]:
    """Where a point's name can stand, the usual place first."""
    width = LETTER_WIDTH * len(name) + 2
    return [
        _Patch(round(left, 1), round(top, 1), width, LETTER_HEIGHT)
        for top in (y - 9 - LETTER_HEIGHT, y + 9)
        for left in (x + 10, x - 8 - width)
    ]


def _position(value: Coordinate, axis: Axis, start: int, end: int) -> float:
    low, high = float(axis.ticks[0]), float(axis.ticks[-1])
    return round(start + (end - start) * (float(value) - low) / (high - low), 1)
