"""Real threads, each with its own connection to the database."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from expansion import models
from expansion.admin.base import url
from tests.expansion.curating import ACCOUNT, fields, fill_index, log_in, row

ROUNDS = 4


def closing_connection(work, *arguments):
    try:
        return work(*arguments)
    finally:
        connection.close()


@pytest.mark.django_db(transaction=True)
def test_two_curators_lose_nothing_while_the_index_is_rebuilt(glossary, member, expander, tmp_path):
    address = url("expansion_change", row(ACCOUNT).pk)
    opened, done = threading.Barrier(2, timeout=60), threading.Event()

    def edit(client, field):
        for number in range(ROUNDS):
            opened.wait()
            form = fields(client.get(address), "expansion_form")
            [shown] = form["contexts-TOTAL_FORMS"]
            form |= {
                field: f"{field} {number}",
                "contexts-TOTAL_FORMS": int(shown) + 1,
                f"contexts-{shown}-text": f"IRA {field}{'x' * number} rollover",
            }
            # Each saves a page that does not show the other's edit.
            opened.wait()
            assert client.post(address, form).status_code == 302

    def rebuild():
        while not done.wait(0.05):
            shutil.rmtree(tmp_path / "index", ignore_errors=True)
            fill_index(tmp_path)

    editors = {field: log_in(member("curator", name=field)) for field in ("domain", "description")}
    with ThreadPoolExecutor(3) as pool:
        rebuilding = pool.submit(closing_connection, rebuild)
        editing = [pool.submit(closing_connection, edit, c, field) for field, c in editors.items()]
        faults = [future.exception() for future in editing]
        done.set()
    assert [*faults, rebuilding.exception()] == [None] * 3

    stored = row(ACCOUNT)
    assert (stored.domain, stored.description) == ("domain 3", "description 3")
    for name in editors:
        assert stored.contexts.filter(author=name).count() == ROUNDS
        assert models.Change.objects.filter(author=name).count() == ROUNDS
        [reading] = expander.expand(f"The IRA {name}xxx.", ranker="retrieval").readings
        assert reading.options[0].expansion.text == ACCOUNT
        assert f"{name}xxx" in reading.options[0].evidence
