import lxml.html
from django.test import Client

from expansion import models
from expansion.admin.base import url
from expansion.core.glossary import Entry, Expansion, Term
from expansion.core.index.contexts import ContextIndex
from expansion.glossary import store
from expansion.glossary.history.record import TABLES, read

ACCOUNT = "individual retirement account"
ARMY = "Irish Republican Army"
ENTRIES = [
    Entry(
        Expansion(
            "IRA",
            ACCOUNT,
            aliases=("individual retirement arrangement",),
            domain="finance",
            source="mined",
            popularity=4,
            terms={"ar": Term("حساب التقاعد الفردي", gender="m")},
        ),
        ("savings tax pension withdrawal bank",),
    ),
    Entry(
        Expansion("IRA", ARMY, source="mined", popularity=4, takes_the=True),
        ("belfast ceasefire bombing paramilitary",),
    ),
    Entry(Expansion("WFP", "World Food Programme", source="mined"), ("hunger convoy aid",)),
]


def row(text):
    return models.Expansion.objects.get(text=text)


def offered(short):
    return [e.text for e in store.DatabaseGlossary().lookup([short]).get(short, ())]


def everything():
    """Every recorded row, for comparing the glossary with itself."""
    tables = (model for model in TABLES.values() if model is not models.Duplicate)
    return {name: row.values for model in tables for name, row in read(model.objects.all()).items()}


def last_change():
    return models.Change.objects.latest("id")


def text_of(response):
    return " ".join(lxml.html.fromstring(response.content.decode()).text_content().split())


def fields(response, form_id):
    """What a browser would send for a form of this page."""
    assert response.status_code == 200
    values = {}
    form = lxml.html.fromstring(response.content.decode()).get_element_by_id(form_id)
    for empty in form.xpath(".//input[not(@value) and not(@type='checkbox')]"):
        empty.set("value", "")
    for name, value in form.form_values():
        values.setdefault(name, []).append(value.removeprefix("\n"))
    return values


def log_in(user):
    client = Client()
    client.force_login(user)
    return client


def act(client, page, action, rows, **more):
    data = {"action": action, "index": 0, "_selected_action": [row.pk for row in rows], **more}
    return client.post(url(f"{page}_changelist"), data, follow=True)


def fill_index(home):
    """Write what requests would, without waiting for the quiet moment in which they do it."""
    glossary = store.DatabaseGlossary()
    index = ContextIndex(glossary, home / "index")
    index.profiles(list(glossary.expansions()))
    index.flush()
