"""A small glossary, and what must hold for any text."""

import unicodedata
from itertools import pairwise

from expansion.core.glossary import Entry, Expansion, MemoryGlossary
from expansion.core.sentences import split_sentences
from expansion.core.text.definitions import find_definitions
from expansion.core.text.mentions import find_mentions, mention_at

POPULARITY = {
    5: "AIDS AM CD CEO COVID-19 EU FBI HIV IMF IT NASA NATO NGO PM PhD R&D UK UN US WHO",
    4: "DB G20 GB GP GPS IRS M&A MoU MP mRNA NHS SEC UNICEF USD WFP",
    3: "ADD AR CAT DfT IS IV LED M&E PM2.5 Q&A SARS-CoV-2 SWIFT TCP/IP",
    2: "DEFRA SASSE",
    1: "ALL BIG FREE MAN NEW NOT SAM STOP",
}
GLOSSARY = MemoryGlossary(
    Entry(Expansion(short, f"the meaning of {short}", source="model-written", popularity=level))
    for level, shorts in POPULARITY.items()
    for short in shorts.split()
)

#: Joined at random, these reach far more of the rules than random letters do.
FRAGMENTS = [
    *" \n\t\r\xa0\xad\u2028\u200f\u0301\x00()[]\"'“”‘’,.;:!?-–—/&=*#|_@$",
    *"AaIVXsß2İǅﬁ😀ع。",
    *("  ", "\n\n", ". ", ", ", " (", ") ", " - ", " & ", "'s", "&amp;", "https://", "[1]", "™"),
    *("UN", "U.N.", "U. S.", "WFP", "NGOs", "MoU", "R&D", "CPA 2019", "W3C", "III", "US", "IT"),
    *("Unicef", "COVID-19", "16GB", "Hz", "(WFP)", "(UN)", "(UN-Women)", "(iv)", "(B)", "Mr."),
    *("World Food Programme", "United Nations ", "Entity for Gender Equality", "l'Union", "Act"),
    *("the ", "The ", " of ", " and ", " or ", "world ", "food ", "programme ", " 2019", "1. "),
    *(" stands for ", ", also known as ", " for short", "hereinafter ", "etc.", " said "),
    *("Abbreviations\n", "Acronyms: ", "    ", "*[UN]: ", "-\n", "Art. 6", " km", "CO₂", " [2] "),
]


def mentions_of(text):
    return find_mentions(text, GLOSSARY, find_definitions(text))


def check_sentences(text):
    spans = split_sentences(text)
    pieces = [text[span.start : span.end] for span in spans]
    assert all(piece and piece == piece.strip() for piece in pieces)
    assert all(first.end <= second.start for first, second in pairwise(spans))
    assert "".join("".join(pieces).split()) == "".join(text.split())


def letters(text):
    return [c for c in unicodedata.normalize("NFKC", text) if c.isalpha()]


def check_definitions(text):
    found = find_definitions(text)
    for definition in found:
        short, long, whole = definition.short, definition.long, definition.whole
        assert 0 <= short.start < short.end <= len(text)
        assert 0 <= whole.start <= long.start < long.end <= whole.end <= len(text)
        assert short.end <= long.start or long.end <= short.start
        assert whole == long or whole.start <= short.start < short.end <= whole.end
        assert letters(definition.expansion) == letters(text[long.start : long.end])
        assert definition.expansion and definition.abbreviation
    assert all(first.whole.start <= second.whole.start for first, second in pairwise(found))


def check_mentions(text):
    found = mentions_of(text)
    assert all(first.end <= second.start for first, second in pairwise(found))
    ends = {span.end for span in split_sentences(text)}
    assert not any(ends.intersection(range(m.start + 1, m.end)) for m in found)
    for mention in [*found, *filter(None, (mention_at(text, n) for n in range(0, len(text), 7)))]:
        assert 0 <= mention.start < mention.end <= len(text)
        assert mention.text == text[mention.start : mention.end] == mention.text.strip()
        assert mention.abbreviation
