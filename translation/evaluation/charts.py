"""The bars of an evaluation's charts, in per cent of the width that they are drawn in."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from translation.core.evaluation import Row


@dataclass(frozen=True)
class Bar:
    kind: str
    start: float
    width: float
    #: What the bar stands for: a gain, or a number of mentions.
    value: float


@dataclass(frozen=True)
class Line:
    name: str
    bleu: Bar
    chrf: Bar
    mentions: list[Bar]
    share_right: float


def lines(rows: Sequence[Row]) -> list[Line]:
    bleus, chrfs = _gains([r.bleu.gain for r in rows]), _gains([r.chrf.gain for r in rows])
    return [
        Line(row.name, bleu, chrf, _shares(asdict(row.mentions)), row.mentions.share_right)
        for row, bleu, chrf in zip(rows, bleus, chrfs, strict=True)
    ]


def _gains(gains: Sequence[float]) -> list[Bar]:
    """A gain runs right from zero and a loss left, on a scale that just holds them all."""
    least, most = min(0, *gains), max(0, *gains)
    scale = 100 / (most - least or 1)
    return [
        Bar("loss" if gain < 0 else "gain", (min(gain, 0) - least) * scale, abs(gain) * scale, gain)
        for gain in gains
    ]


def _shares(counts: dict[str, int]) -> list[Bar]:
    bars, start, scale = [], 0.0, 100 / (sum(counts.values()) or 1)
    for kind, count in counts.items():
        bars.append(Bar(kind, start, count * scale, count))
        start += count * scale
    return bars
