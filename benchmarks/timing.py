"""Time rivals on one job in turn, so that a change in the machine's pace affects all alike."""

import gc
import sys
import time
from dataclasses import dataclass, field

ROUNDS = 7
SECONDS_PER_RIVAL = 1.0


@dataclass
class Result:
    job: str
    unit: str
    target: float | None
    times: dict[str, float] = field(default_factory=dict)

    @property
    def fastest_peer(self):
        return min(
            (name for name in self.times if name != "lien"), key=self.times.get, default=None
        )

    @property
    def ratio(self):
        return self.times[self.fastest_peer] / self.times["lien"]

    def row(self):
        """A row of a Markdown table."""
        own = f"{self.times['lien']:,.0f} {self.unit}"
        peers = sorted((time, name) for name, time in self.times.items() if name != "lien")
        if not peers:
            return f"| {self.job} | {own} | | | |"
        listed = ", ".join(f"{name} {time:,.0f}" for time, name in peers)
        short = " **short**" if self.target and self.ratio < self.target else ""
        target = f"{self.target:g}×" if self.target else ""
        return f"| {self.job} | {own} | {listed} | {self.ratio:.1f}× | {target}{short} |"


HEADER = "| Job | lien | Peers | Ratio to the fastest | Target |\n|---|---|---|---|---|"
SCALES = {"ns": 1e9, "µs": 1e6, "ms": 1e3}


def race(job, rivals, *, count=1, unit="ns", target=None, prepare=tuple):
    """The best time of each rival, per item. `prepare` makes fresh arguments, off the clock."""
    best = dict.fromkeys(rivals, float("inf"))
    spent = dict.fromkeys(rivals, 0.0)
    for round_number in range(ROUNDS):
        for name, run in rivals.items():
            if round_number >= 2 and spent[name] > SECONDS_PER_RIVAL:
                continue
            arguments = prepare()
            gc.collect()
            start = time.perf_counter()
            run(*arguments)
            elapsed = time.perf_counter() - start
            best[name] = min(best[name], elapsed)
            spent[name] += elapsed
    return Result(job, unit, target, {name: best[name] * SCALES[unit] / count for name in rivals})


def race_statements(job, statements, items, namespace, target=None):
    """Race one-line statements, each run in a plain loop with `x` as an item.

    A statement that raises on an item is named on the standard error and left out.
    """
    rivals = {}
    for name, statement in statements.items():
        scope = dict(namespace)
        exec(f"def run(items):\n    for x in items:\n        {statement}", scope)
        try:
            scope["run"](items)
        except Exception as error:
            if name == "lien":
                raise
            print(f"{job}: {name} left out ({type(error).__name__})", file=sys.stderr)
        else:
            rivals[name] = scope["run"]
    return race(job, rivals, count=len(items), target=target, prepare=lambda: (_fresh(items),))


def _fresh(item):
    """A copy whose strings have no hash and no UTF-8 form cached, as new input has none."""
    if isinstance(item, str):
        return item.encode().decode()
    return type(item)(map(_fresh, item)) if isinstance(item, list | tuple) else item
