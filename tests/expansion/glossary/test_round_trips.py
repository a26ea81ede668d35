"""Whatever the glossary holds survives every format."""

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

from expansion import models
from expansion.core.glossary import Entry, Expansion, Term
from expansion.glossary import exchange, store
from expansion.glossary.exchange.columns import clean
from tests.expansion.curating import everything

#: What separates cells, starts a formula or marks text up, and some that nobody sees.
PIECES = [*",;|\"'=+-@#<>&\\ \t\n\xa0\u200f", "a", "Zo", "7", "é", "عمل", "🚨", "]]>", "_x000D_"]
text = st.lists(st.sampled_from(PIECES), max_size=6).map(lambda pieces: "".join(pieces).strip())
filled = text.filter(clean)
several = st.lists(filled, max_size=2).map(tuple)
gender = st.sampled_from(["", *models.Term.Gender.values])
terms = st.builds(
    Term, filled, text, text, gender, st.just(""), several, several, approved=st.booleans()
)
expansions = st.builds(
    Expansion,
    st.sampled_from(["AB", "A.B.", "Ab", "=AB", "007", "R&D"]),
    filled,
    aliases=several,
    description=text,
    domain=text,
    source=st.just("mined"),
    popularity=st.integers(0, 5),
    takes_the=st.sampled_from([None, True, False]),
    terms=st.dictionaries(st.sampled_from(["ar", "fr", "no", "fil"]), terms, max_size=2),
)
glossaries = st.lists(
    st.tuples(expansions, st.sampled_from(models.Expansion.Status.values)),
    min_size=1,
    max_size=4,
    unique_by=lambda pair: (pair[0].abbreviation, clean(pair[0].text)),
)


@pytest.mark.django_db
@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx", "tbx"])
@settings(
    max_examples=20,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.explicit, Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(glossaries)
@example(glossary=[(Expansion("AB", "a bee", ("x|y", "y")), "approved")])
@example(glossary=[(Expansion("AB", "A-bee"), "approved"), (Expansion("AB", "a\tbee"), "retired")])
def test_exporting_any_glossary_and_importing_it_changes_nothing(format, glossary):
    with transaction.atomic():
        for record, status in glossary:
            store.insert([Entry(record)], "mined", status)
        before = everything()
        sheet = exchange.read(f"out.{format}", exchange.export(format, status="all"))
        plan = exchange.apply(sheet, "out", None)
        assert [str(step) for step in plan.steps if step.outcome != "unchanged"] == []
        assert len(plan.steps) == len(glossary) and everything() == before
        transaction.set_rollback(True)
