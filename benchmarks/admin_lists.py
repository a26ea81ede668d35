"""The admin's lists with the starter glossary and with 500,000 expansions, beside Django's own.

python -m benchmarks.admin_lists
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import django

PAGES = {
    "Front page": "",
    "Abbreviations": "expansion/abbreviation/",
    "Expansions": "expansion/expansion/",
    "Expansions, page 1,000": "expansion/expansion/?p=1000",
    "Expansions of one domain": "expansion/expansion/?domain=health",
    "Search for an abbreviation": "expansion/expansion/?q=IRA",
    "Search for a word": "expansion/expansion/?q=retirement",
    "Terms": "expansion/term/",
    "Contexts": "expansion/context/",
    "Proposals": "expansion/proposal/",
    "Expansions that need a term": "expansion/termgap/",
    "Possible duplicates": "expansion/duplicate/",
}
#: The pages that a plain `ModelAdmin` with the same columns, search and filters has too.
PLAIN = ("Expansions", "Search for an abbreviation", "Search for a word")


def grow(size: int) -> int:
    """Copy the glossary under other abbreviations until it holds this many expansions."""
    from django.db import connection, transaction

    from expansion import models

    step = 10**7
    tables = (models.Abbreviation, models.Expansion, models.Term, models.Context, models.Duplicate)
    with transaction.atomic(), connection.cursor() as cursor:
        copy = 0
        while (count := models.Expansion.objects.count()) < size:
            copy += 1
            for model in tables:
                names = {
                    f'"{field.column}"': f'"{field.column}" + {copy * step}'
                    if field.is_relation or field.primary_key
                    else f'"{field.column}"' + f" || '~{copy}'" * (model is models.Abbreviation)
                    for field in model._meta.fields
                }
                table = model._meta.db_table
                cursor.execute(
                    f"INSERT INTO {table} ({', '.join(names)}) "
                    f"SELECT {', '.join(names.values())} FROM {table} WHERE id < {step}"
                )
    return count


def measure(get: Callable[[], Any]) -> tuple[int, float]:
    """Queries, and the least CPU milliseconds of two requests."""
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    times = []
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            started = time.process_time()
            assert get().status_code == 200
            times.append(1000 * (time.process_time() - started))
    return len(queries), min(times)


def plain_list(user: Any, address: str) -> Any:
    from django.contrib import admin
    from django.test import RequestFactory

    from expansion.admin.expansions import ExpansionAdmin
    from expansion.models import Expansion

    class Plain(admin.ModelAdmin[Expansion]):
        list_display = ("abbreviation", "text", "translations", "source", "status", "times_met")
        list_filter = ("status", "glossaries", "source", "domain")
        search_fields = ("abbreviation__text", "text", "aliases", "terms__full", "terms__short")
        list_per_page, ordering = ExpansionAdmin.list_per_page, ExpansionAdmin.ordering

        def translations(self, row: Expansion) -> str:
            return ", ".join(map(str, row.terms.all()))

    request = RequestFactory().get(f"/admin/{address}")
    request.user = user
    response: Any = Plain(Expansion, admin.site).changelist_view(request)
    return response.render()


def run(size: int) -> None:
    from django.contrib.auth.models import User
    from django.core.management import call_command
    from django.test import Client

    from expansion.core import starter
    from expansion.glossary import seeding

    call_command("migrate", verbosity=0)
    seeding.load(starter.read(), starter.version())
    user, client = User.objects.create_superuser("curator"), Client(SERVER_NAME="localhost")
    client.force_login(user)
    pages = {name: partial(client.get, f"/admin/{address}") for name, address in PAGES.items()}
    first, few = grow(0), {name: measure(get) for name, get in pages.items()}
    last = grow(size)
    print(f"| Page | Queries | ms at {first:,} | ms at {last:,} | Plain admin at {last:,} |")
    print("|---|---|---|---|---|")
    for name, get in pages.items():
        queries, took = measure(get)
        peer = ""
        if name in PLAIN:
            its_queries, its_time = measure(partial(plain_list, user, PAGES[name]))
            peer = f"{its_queries} queries, {its_time / took:.1f} times as long"
        print(
            f"| {name} | {few[name][0]}, {queries} | {few[name][1]:.0f} | {took:.0f} | {peer} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--expansions", type=int, default=500_000)
    size = parser.parse_args().expansions
    with tempfile.TemporaryDirectory(prefix="icetea-benchmark-") as home:
        os.environ.update(ICETEA_HOME=home, DJANGO_SETTINGS_MODULE="icetea_site.settings")
        for name in ("DATABASE_URL", "ICETEA_URL"):
            os.environ.pop(name, None)
        django.setup()
        run(size)


if __name__ == "__main__":
    main()
