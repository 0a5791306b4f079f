"""Where a chart's marks go. The template draws them, in the page's own colours."""

from math import ceil, floor, log10

from msgspec import Struct

from tussle.analysis.axes import Value
from tussle.analysis.output.charts import Chart

WIDTH, HEIGHT = 560, 300
LEFT, RIGHT, TOP, BOTTOM = 52, 548, 10, 256
SHADES = 8


class Line(Struct, frozen=True):
    name: str
    points: list[tuple[float, float, str]]  # with what each stands for
    dots: list[tuple[float, float, str]]


class Plot(Struct, frozen=True):
    lines: list[Line]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]


def line_plot(chart: Chart, beside: list[Chart]) -> Plot:
    across = chart.positions
    first, span = min(across.values()), (max(across.values()) - min(across.values())) or 1
    low, high = chart.scale(beside)
    step = _round_step((high - low) / 5)
    marks = range(floor(low / step + 1e-9), ceil(high / step - 1e-9) + 1)

    def x(place: float) -> float:
        return round(LEFT + 8 + (RIGHT - LEFT - 16) * (place - first) / span, 1)

    def y(number: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (number / step - marks[0]) / (len(marks) - 1), 1)

    def line(name: str) -> Line:
        points = [
            (x(across[place]), y(n), f"{chart.across} {_label(place)}: {chart.said(n)}")
            for place, n in zip(chart.places, chart.rows[name], strict=True)
            if n is not None
        ]
        # Dots that would be drawn in one spot are one dot, with all of their names.
        spots: dict[tuple[Value, float], list[str]] = {}
        for dot in chart.dots.get(name, ()):
            spots.setdefault((dot.place, dot.number), []).append(dot.name)
        dots = [
            (x(across[p] + chart.nudge(name)), y(n), f"{', '.join(names)}: {chart.said(n)}")
            for (p, n), names in spots.items()
        ]
        return Line(name, sorted(points), dots)

    ticks = sorted(across, key=across.__getitem__)[:: ceil(len(across) / 12)]
    factor, unit = (100, "" if chart.is_difference else "%") if chart.is_chance else (1, "")
    return Plot(
        list(map(line, chart.rows)),
        [(x(across[place]), _label(place)) for place in ticks],
        [(y(mark * step), f"{mark * step * factor:.4g}{unit}".replace("-", "−")) for mark in marks],
    )


def _label(place: Value) -> str:
    return place if isinstance(place, str) else f"{place:g}"


def _round_step(rough: float) -> float:
    power: float = 10 ** floor(log10(rough))
    return next(power * digit for digit in (1, 2, 5, 10) if power * digit >= rough * 0.999)


def shade(number: float | None, high: float) -> str:
    """The class of a heat map's cell."""
    if not number:
        return ""
    depth = f"shade-{round(SHADES * abs(number) / high)}"
    return f"{depth} less" if number < 0 else depth
