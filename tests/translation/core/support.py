"""A small glossary, units made from it by hand, and an engine that answers as it is told."""

import re
from dataclasses import replace

from expansion.core.analysis import Analysis, Mention, Option, Reading
from expansion.core.glossary import Expansion, Term
from expansion.core.sentences import split_sentences
from expansion.core.text.definitions import find_definitions
from translation.core.engines.base import Engine
from translation.core.translator import Translator
from translation.core.units import prepare


def entry(abbreviation, text, the=False, **terms):
    return Expansion(abbreviation, text, takes_the=the, terms=terms)


#: The first meaning of an abbreviation is the one that is read.
GLOSSARY = [
    entry(
        "UN",
        "United Nations",
        True,
        ar=Term("الأمم المتحدة"),
        fr=Term("Organisation des Nations unies", "ONU", "", "f", "f", ("Nations unies",)),
    ),
    entry(
        "US",
        "United States",
        True,
        ar=Term("الولايات المتحدة", variants=("أمريكي",)),
        fr=Term("États-Unis", gender="mp", variants=("américain",)),
    ),
    entry("UK", "United Kingdom", True),
    entry("EU", "European Union", True),
    entry(
        "IMF",
        "International Monetary Fund",
        True,
        ar=Term("صندوق النقد الدولي"),
        fr=Term("Fonds monétaire international", "FMI", "", "m", "m"),
    ),
    entry("WFP", "World Food Programme", True, ar=Term("برنامج الأغذية العالمي")),
    entry("ILO", "International Labour Organization", True, ar=Term("منظمة العمل الدولية")),
    entry("WTO", "World Trade Organization", True, ar=Term("منظمة التجارة العالمية")),
    entry(
        "NATO", "North Atlantic Treaty Organization", True, ar=Term("حلف شمال الأطلسي", "الناتو")
    ),
    entry(
        "NGO",
        "non-governmental organization",
        ar=Term("منظمة غير حكومية", plural="منظمات غير حكومية"),
    ),
    entry("MP", "Member of Parliament"),
    entry("HR", "human resources"),
    entry("GBV", "gender-based violence"),
    entry("AI", "artificial intelligence", ar=Term("الذكاء الاصطناعي")),
    entry("AI", "Amnesty International", ar=Term("منظمة العفو الدولية")),
    entry("ATM", "Asynchronous Transfer Mode", fr=Term("mode de transfert asynchrone", gender="m")),
    entry(
        "ATM",
        "automated teller machine",
        fr=Term("distributeur de billets", variants=("guichet automatique",)),
    ),
]

MENTION = re.compile(r"(?<![\w\[])((?:[A-Z]\.){2}|[A-Z]{2,4}(?![A-Z\d]))(s?)(['’]s?)?(?!\w)")


def with_term(abbreviation, **changes):
    """The glossary, with changes to the Arabic term of an abbreviation's first meaning."""
    old = next(e for e in GLOSSARY if e.abbreviation == abbreviation)
    new = replace(old, terms={"ar": replace(old.terms["ar"], **changes)})
    return [new if e is old else e for e in GLOSSARY]


def analyse(text, glossary=GLOSSARY, confidence=0.95):
    definitions = find_definitions(text)
    readings = []
    for match in MENTION.finditer(text):
        name = match[1].replace(".", "")
        meanings = [e for e in glossary if e.abbreviation == name]
        if not meanings and not name.startswith("Q"):
            continue
        readings.append(
            Reading(
                Mention(*match.span(), match[0], name, bool(match[2]), bool(match[3])),
                meanings[0] if meanings else None,
                confidence if meanings else 0.0,
                "inferred" if meanings else "unknown",
                tuple(Option(meaning, 1 / len(meanings)) for meaning in meanings),
                next((d for d in definitions if d.short.start == match.start()), None),
            )
        )
    return Analysis(text, tuple(split_sentences(text)), tuple(readings), tuple(definitions), "test")


class Scripted(Engine):
    """Answers from a table or a function, for faults that no real engine makes on demand."""

    name = "scripted"
    languages = ("ar", "fr", "de")

    def __init__(self, script):
        self.answer = script if callable(script) else lambda source: script.get(source, "")
        self.batches = []

    def translate(self, sentences, language):
        self.batches.append(list(sentences))
        return [self.answer(sentence) for sentence in sentences]


def translate(
    text, script, language="ar", glossary=GLOSSARY, confidence=0.95, model=None, **options
):
    units = prepare(analyse(text, glossary, confidence))
    [outcome] = Translator(Scripted(script), language, model, **options).translate(units)
    return outcome


def candidate(outcome, method):
    return next(c for c in outcome.candidates if c.method == method)


def codes(outcome, method):
    return [problem.code for problem in candidate(outcome, method).problems]
