"""The time and memory that a text with very many different abbreviations takes to expand.

    python -m benchmarks.many_abbreviations 2000

Each sentence has another abbreviation of the glossary in ICETEA_HOME, and none was met before.
The peer is the simplest ranker, which only finds the mentions and looks them up.
"""

import argparse
import os
import resource
import time
from random import Random

import django

SENTENCES = (
    "The {} met on Monday to discuss the budget.",
    "Doctors at the clinic asked about {} again.",
    "A report on {} reached the engineers last year.",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, help="how many different abbreviations")
    count = parser.parse_args().count
    os.environ["DJANGO_SETTINGS_MODULE"] = "icetea_site.settings"
    django.setup()
    from expansion.glossary.expanding import expander
    from expansion.models import Abbreviation
    from icetea_site.ops.setup import prepare_home

    prepare_home()
    keys = Abbreviation.objects.filter(key__regex="^[A-Z]{2,}$").values_list("key", flat=True)
    chosen = Random(0).sample(sorted(keys), count)
    text = " ".join(SENTENCES[n % 3].format(short) for n, short in enumerate(chosen))
    expander().warm()
    print("| Ranker | Processor seconds | Peak memory above the start, MB |\n|---|---|---|")
    start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    for ranker in ("default", "frequent"):
        began = time.process_time()
        expander().expand(text, ranker=ranker)
        grown = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - start) / 1024
        print(f"| {ranker} | {time.process_time() - began:.1f} | {grown:.0f} |")


if __name__ == "__main__":
    main()
