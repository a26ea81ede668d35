"""A glossary that is small enough to reason about."""

from expansion.core.glossary import Entry, Expansion

TELLER, TRANSFER, TRAFFIC = (
    "automated teller machine",
    "Asynchronous Transfer Mode",
    "air traffic management",
)


def entry(abbreviation, text, *contexts, **fields):
    return Entry(Expansion(abbreviation, text, **{"popularity": 3} | fields), contexts)


ENTRIES = [
    entry("ATM", TELLER, "bank cash withdraw card deposit", "cash fee branch", times_defined=9),
    entry("ATM", TRANSFER, "network protocol packets cells switch", times_defined=20),
    entry("ATM", TRAFFIC, "aircraft airspace controller flights radar", times_defined=2),
    entry("WFP", "World Food Programme", "hunger aid rations famine", aliases=("UN food agency",)),
]
