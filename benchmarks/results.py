"""One line of the benchmark's table."""

from dataclasses import dataclass
from statistics import quantiles

HEADER = "| Work | Measured | Result | Target | Met |\n|---|---|---|---|---|"


@dataclass(frozen=True, slots=True)
class Line:
    work: str
    measured: str
    value: float | None = None
    unit: str = "×"
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        return self.value is None or (
            (self.at_least is None or self.value >= self.at_least)
            and (self.at_most is None or self.value <= self.at_most)
        )

    def __str__(self) -> str:
        if self.value is None:
            return f"| {self.work} | {self.measured} | | | |"
        target = f"≥ {self.at_least:,g}" if self.at_least is not None else f"≤ {self.at_most:,g}"
        result = f"{self.value:,.2f}" if self.value < 10 and self.value % 1 else f"{self.value:,.0f}"
        cells = (
            self.work,
            self.measured,
            result + self.unit,
            target + self.unit,
            "yes" if self.met else "**no**",
        )
        return f"| {' | '.join(cells)} |"


def p95(values: list[float]) -> float:
    return quantiles(values, n=20)[-1]
