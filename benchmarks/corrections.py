"""Replay a benchmark's gold labels as annotators' answers, and score its other sentences.

python -m benchmarks.corrections DATA/disambiguation/sciad/dev_dedupe.jsonl.xz

It runs the product's own queue, settling and ranker, in a home that it throws away.
"""

import argparse
import atexit
import os
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean

import django
from django.core.management import call_command
from django.db import transaction
from tabulate import tabulate

from expansion.core import starter
from expansion.core.evaluation.accuracy import judge
from expansion.core.evaluation.cases import Case, read_cases
from expansion.core.glossary import key

#: Sentences of one abbreviation: half are queued, and the others are scored.
FEWEST, MOST = 12, 40
#: Corrections for each abbreviation, on average, after which accuracy is taken.
STEPS = (0, 1, 2, 3, 5)

#: The first abbreviations of the shuffle, on which a correction's weight was chosen.
TUNING = 15

Cases = Mapping[str, Sequence[Case]]


def split(cases: Sequence[Case], abbreviations: int, tuning: bool) -> tuple[Cases, Cases]:
    groups = defaultdict(list)
    for case in {case.text: case for case in cases}.values():
        groups[key(case.abbreviation)].append(case)
    names = sorted(name for name, group in groups.items() if len(group) >= FEWEST)
    Random(0).shuffle(names)
    names = names[:TUNING] if tuning else names[TUNING:]
    drawn = {
        name: Random(name).sample(groups[name], min(len(groups[name]), MOST))
        for name in names[:abbreviations]
    }
    return {n: g[::2] for n, g in drawn.items()}, {n: g[1::2] for n, g in drawn.items()}


class Replay:
    def __init__(self, home: Path, queued: Cases, scored: Cases) -> None:
        os.environ.update(ICETEA_HOME=str(home), DATABASE_URL="", REDIS_URL="")
        os.environ["DJANGO_SETTINGS_MODULE"] = "icetea_site.settings"
        django.setup()
        from django.contrib.auth.models import User

        from expansion.annotation import adjudicating, intake
        from expansion.glossary import expanding, seeding

        call_command("migrate", verbosity=0, skip_checks=True)
        entries = [e for e in starter.read() if key(e.expansion.abbreviation) in queued]
        seeding.load(entries, starter.version())
        self.expander, self.scored = expanding.expander(), scored
        self.user = User.objects.create_user("replay")
        adjudicating.set_annotators(self.user, 1)
        self.gold = {}
        for number, case in enumerate(case for group in queued.values() for case in group):
            intake.add(self.expander.expand(case.text, start=case.start), f"case:{number}")
            self.gold[f"case:{number}"] = case
        self.at_first = {name: self.right(name) for name in scored}

    def right(self, name: str) -> int:
        return sum(judge(self.expander, case, "default").right for case in self.scored[name])

    def curve(self, shuffle: Random | None) -> list[float]:
        """Accuracy at each step, in the queue's order or a random one. It leaves no trace."""
        from expansion.annotation import annotating, queue
        from expansion.annotation.models import Kind

        right, curve, given = dict(self.at_first), [], 0
        waiting = queue.waiting_for(self.user).order_by("id")
        with transaction.atomic():
            for step in STEPS:
                changed = set()
                while given < step * len(self.scored) and waiting.exists():
                    item = shuffle.choice(waiting.all()) if shuffle else queue.hand(self.user)[0]
                    case = self.gold[item.text.origin]
                    annotating.answer(self.user, item.pk, Kind.EXPANSION, case.expansion)
                    changed.add(key(case.abbreviation))
                    given += 1
                right |= {name: self.right(name) for name in changed}
                curve.append(100 * sum(right.values()) / sum(map(len, self.scored.values())))
            transaction.set_rollback(True)
        return curve


def plot(curves: Mapping[str, Sequence[float]], path: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "corrections"}):
        figure = Figure(figsize=(6.4, 3.8), layout="constrained")
        axes = figure.subplots()
        for (name, curve), style in zip(curves.items(), ("o-", "s--"), strict=True):
            axes.plot(STEPS, curve, style, label=name)
        halved = (100 + curve[0]) / 2
        axes.axhline(halved, color="grey", linestyle=":", label="Half the errors")
        axes.set(
            xlabel="Corrections for each abbreviation", ylabel="Accuracy on other sentences, %"
        )
        axes.set_ylim(top=100)
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False, loc="lower right")
        figure.savefig(path, metadata={"Date": None} if path.suffix == ".svg" else None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("cases", type=Path)
    add("--abbreviations", type=int, default=15, help="at most this many (default: %(default)s)")
    add("--shuffles", type=int, default=1, help="random orders to average (default: %(default)s)")
    add("--candidates", action="store_true", help="score among the benchmark's own candidates")
    add("--tuning", action="store_true", help="use the abbreviations that are kept for tuning")
    add("--plot", type=Path, help="an SVG or PNG file to write")
    arguments = parser.parse_args()
    cases = read_cases(arguments.cases)
    if not arguments.candidates:
        cases = [replace(case, candidates=()) for case in cases]
    queued, scored = split(cases, arguments.abbreviations, arguments.tuning)
    if not scored:
        parser.error(f"too few abbreviations there have {FEWEST} sentences")
    # Removed at exit, since the index goes on writing itself in a thread.
    home = Path(tempfile.mkdtemp(prefix="icetea-replay-"))
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    replay = Replay(home, queued, scored)
    shuffled = [replay.curve(Random(seed)) for seed in range(max(arguments.shuffles, 1))]
    curves = {
        "The queue's order": replay.curve(None),
        "Random order": [fmean(values) for values in zip(*shuffled, strict=True)],
    }
    sizes = [sum(map(len, half.values())) for half in (queued, scored)]
    print(f"{len(scored)} abbreviations, {sizes[0]} sentences to correct, {sizes[1]} scored\n")
    rows = [
        [name, *curve, f"{(100 - curve[-1]) / (100 - curve[0] or 1):.0%}"]
        for name, curve in curves.items()
    ]
    print(tabulate(rows, ["Corrections", *map(str, STEPS), "Errors left"], "github", ".1f"))
    if arguments.plot:
        plot(curves, arguments.plot)


if __name__ == "__main__":
    main()
