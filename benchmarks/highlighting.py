"""How long the page waits for 500 words to be highlighted, as the glossary grows tenfold.

    python -m benchmarks.highlighting DATA/translation/ntrex128.en

It posts to the page's own route, on a throw-away home. The first texts warm the site up. Each of
the others is timed three times: pasted, when the site has never seen it; after one more word; and
in the full look that the page asks for when the typing pauses.
The larger glossary doubles the rivals of every abbreviation, and the rest of it is new ones.
"""

import argparse
import gc
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import django
from django.db import connection, transaction
from django.db.models import Model
from django.test import Client
from django.urls import reverse
from more_itertools import chunked

WORDS = 500
WARM_UP = 10
TIMES = 10


def copy_rows(model: type[Model], last: int, shift: int, **changed: str) -> None:
    """Insert the first rows again, with SQL expressions for some columns."""
    columns = [f'"{field.column}"' for field in model._meta.concrete_fields]
    changed["id"] = f"id + {shift}"
    values = (changed.get(column.strip('"'), column) for column in columns)
    table = model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(columns)}) "
            f"SELECT {', '.join(values)} FROM {table} WHERE id <= {last}"
        )


@transaction.atomic
def grow() -> None:
    from expansion.models import Abbreviation, Context, Expansion

    last = max(model.objects.latest("id").pk for model in (Abbreviation, Expansion, Context))
    for copy in range(1, TIMES):
        shift = copy * last
        if copy == 1:
            copy_rows(Expansion, last, shift, text="text || ' II'", popularity="1")
        else:
            copy_rows(Abbreviation, last, shift, text=f"text || '~{copy}'", key=f"key || '~{copy}'")
            copy_rows(Expansion, last, shift, abbreviation_id=f"abbreviation_id + {shift}")
        copy_rows(Context, last, shift, expansion_id=f"expansion_id + {shift}")


def measure(texts: Sequence[str], clock: Callable[[], float]) -> str:
    from expansion import models
    from expansion.glossary import expanding
    from translation.pipeline import admission

    expanding.expander.cache_clear()
    admission.warm()
    client = Client(HTTP_HOST="127.0.0.1")

    def milliseconds(text: str, quick: str = "on") -> float:
        start = clock()
        response = client.post(reverse("highlight"), {"text": text, "quick": quick})
        if response.status_code != 200:
            raise SystemExit(f"The page answered {response.status_code}.")
        return 1000 * (clock() - start)

    gc.collect()
    times = [
        (milliseconds(text), milliseconds(f"{text} More"), milliseconds(f"{text} More", quick=""))
        for text in texts
    ][WARM_UP:]
    cells = (
        f"{statistics.median(column):.0f} | {statistics.quantiles(column, n=20)[-1]:.0f}"
        for column in zip(*times, strict=True)
    )
    return f"| {models.Expansion.objects.count():,} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="English text")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    arguments = parser.parse_args()
    words = arguments.file.read_text(encoding="utf-8").split()
    texts = [" ".join(part) for part in chunked(words, WORDS) if len(part) == WORDS][:100]
    if len(texts) < 3 * WARM_UP:
        parser.error(f"give a text of at least {3 * WARM_UP * WORDS:,} words")
    clock = time.process_time if arguments.cpu else time.perf_counter
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(ICETEA_HOME=home, DJANGO_SETTINGS_MODULE="icetea_site.settings")
        django.setup()
        from icetea_site.ops.setup import prepare_home

        prepare_home()
        print("| Expansions | Pasted: median, ms | 95th | Typing | 95th | Full look | 95th |")
        print("|---" * 7 + "|")
        print(measure(texts, clock), flush=True)
        grow()
        print(measure(texts, clock))


if __name__ == "__main__":
    main()
