"""Positions and lengths for the dashboard's charts, as percentages."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from math import ceil

from expansion.annotation.figures import Period


@dataclass(frozen=True)
class Point:
    x: float
    y: float
    label: str
    day: date


@dataclass(frozen=True)
class Line:
    name: str
    points: Sequence[Point]

    @property
    def segments(self) -> list[tuple[Point, Point]]:
        return list(pairwise(self.points))


@dataclass(frozen=True)
class Chart:
    title: str
    lines: Sequence[Line]
    #: From the top.
    ticks: Sequence[str]

    @property
    def empty(self) -> bool:
        return not any(line.points for line in self.lines)


def of(periods: Sequence[Period]) -> list[Chart]:
    def chart(
        title: str,
        series: Mapping[str, Sequence[float | None]],
        low: float,
        high: float,
        write: Callable[[float], str],
    ) -> Chart:
        def point(n: int, value: float) -> Point:
            x, y = 100 * n / (len(periods) - 1), 100 * (high - value) / (high - low)
            return Point(round(x, 2), round(y, 2), write(value), periods[n].first_day)

        lines = [
            Line(name, [point(n, value) for n, value in enumerate(values) if value is not None])
            for name, values in series.items()
        ]
        return Chart(title, lines, [write(tick) for tick in (high, (high + low) / 2, low)])

    totals = {"settled": [p.settled for p in periods], "queued": [p.queued for p in periods]}
    alphas = [period.agreement.alpha for period in periods]
    lowest = -1 if any(alpha and alpha < 0 for alpha in alphas) else 0
    shares = {"confirmed": [period.confirmed.value for period in periods]}
    return [
        chart("Progress", totals, 0, _round_up(periods[-1].queued), "{:,.0f}".format),
        chart("Krippendorff's alpha", {"alpha": alphas}, lowest, 1, "{:.2f}".format),
        chart("System's answer confirmed", shares, 0, 1, "{:.0%}".format),
    ]


def _round_up(count: int) -> int:
    """Round up, so that the top and the middle of the axis are both round numbers."""
    step = 2 * int(10 ** (len(str(count // 4)) - 1))
    return step * max(ceil(count / step), 1)


def shares(counts: Mapping[str, int]) -> list[tuple[str, int, float, float]]:
    """The parts of one bar: each with its name, its count, its start and its width."""
    parts, start, scale = [], 0.0, 100 / (sum(counts.values()) or 1)
    for name, count in counts.items():
        parts.append((name, count, round(start, 2), round(count * scale, 2)))
        start += count * scale
    return parts
