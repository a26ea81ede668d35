"""A term fits its Arabic sentence, and is never corrupted on the way."""

import re
from itertools import product

import pytest

from expansion.core import starter
from expansion.core.glossary import Term
from tests.translation.core.support import analyse, candidate, entry, translate
from translation.core import languages, lm
from translation.core.engines.compact import CompactEngine
from translation.core.languages import Phrase
from translation.core.translator import Translator
from translation.core.units import prepare

ARABIC = languages.get("ar")
GLOSSARY = [
    entry("TB", "tuberculosis", ar=Term("السل", gender="m")),
    entry("GBV", "gender-based violence", ar=Term("العنف الجنساني", gender="m")),
    entry(
        "US", "United States", True, ar=Term("الولايات المتحدة", gender="f", variants=("أمريكي",))
    ),
    entry("IMF", "International Monetary Fund", True, ar=Term("صندوق النقد الدولي", gender="m")),
    entry("IDP", "displaced person", ar=Term("نازح داخلياً", "", "نازحون داخلياً", "m")),
    entry("ISP", "service provider", ar=Term("مزود خدمة", "", "مزودو خدمة", "m")),
    entry("API", "programming interface", ar=Term("واجهة برمجة", "", "واجهات برمجة", "f")),
]


@pytest.mark.parametrize(
    ("text", "masked", "expected"),
    [
        ("All TB patients left.", "غادر جميع المرضى XQZ1.", "غادر جميع مرضى السل."),
        ("GBV survivors need aid.", "يحتاج XQZ1 الناجين.", "يحتاج الناجون من العنف الجنساني."),
        ("IMF officials left.", "غادر المسؤولين XQZ1.", "غادر مسؤولو صندوق النقد الدولي."),
        ("We met IMF officials.", "قابلنا المسؤولين XQZ1.", "قابلنا مسؤولي صندوق النقد الدولي."),
        ("We saw IDP camps.", "رأينا مخيمات XQZ1.", "رأينا مخيمات النازحين داخلياً."),
        ("A U.S.-backed plan", "خطة من XQZ1", "خطة مدعومة من الولايات المتحدة"),
        ("The IMF-funded roads", "طرق XQZ1", "الطرق الممولة من صندوق النقد الدولي"),
        ("The IMF cut its forecast.", "خفضت XQZ1 توقعاتها.", "خفض صندوق النقد الدولي توقعاته."),
        ("Food for IDPs", "غذاء لـXQZ1", "غذاء للنازحين داخلياً"),
        ("IDPs need food.", "تحتاج XQZ1 إلى غذاء.", "يحتاج النازحون داخلياً إلى غذاء."),
        ("IDPs need food.", "XQZ1 يحتاج إلى غذاء.", "النازحون داخلياً يحتاجون إلى غذاء."),
        ("He said that IDPs left.", "قال إن XQZ1 غادر.", "قال إن النازحين داخلياً غادروا."),
        ("We wrote to ISPs.", "كتبنا إلى XQZ1.", "كتبنا إلى مزودي الخدمة."),
        ("The new API is fast.", "XQZ1 الجديد سريع.", "واجهة البرمجة الجديدة سريعة."),
        ("Two APIs failed.", "فشلت XQZ1.", "فشلت واجهتا برمجة."),
        ("We saw two IDPs.", "رأينا اثنين من XQZ1.", "رأينا نازحين داخلياً."),
        ("Non-US firms", "شركات غير XQZ1", "شركات من خارج الولايات المتحدة"),
        ("We saw 200 IDPs.", "رأينا 200 XQZ1.", "رأينا 200 نازح داخلياً."),
    ],
)
def test_the_words_around_a_term_are_fitted_to_it(text, masked, expected):
    outcome = translate(text, lambda _: masked, glossary=GLOSSARY)
    assert candidate(outcome, "ETOC").text == expected


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("All TB patients receive free care.", "جميع مرضى السل"),
        ("GBV survivors need safe shelter.", "الناجون من العنف الجنساني"),
        ("A U.S.-backed plan failed.", "خطة مدعومة من الولايات المتحدة"),
        ("The IMF announced its new forecast.", r"أعلن صندوق النقد الدولي عن \w+ه "),
        ("We bought food for IDPs.", "للنازحين داخلياً"),
    ],
)
def test_the_compact_engines_sentence_is_grammatical_at_the_term(text, wanted, settings):
    translator = Translator(CompactEngine(threads=1), "ar", lm.load("ar", settings.HOME))
    [outcome] = translator.translate(prepare(analyse(text, GLOSSARY)))
    assert re.search(wanted, outcome.translation)


@pytest.mark.parametrize(
    ("stored", "definite"),
    [
        ("مقاولة صغرى ومتوسطة", "المقاولة الصغرى والمتوسطة"),
        ("مشردون داخلياً", "المشردون داخلياً"),
        ("بحث وتطوير", "البحث والتطوير"),
        ("منتجو طاقة مستقلون", "منتجو الطاقة المستقلون"),
        ("رؤساء وزراء", "رؤساء الوزراء"),
        ("جهاز لقياس الضغط", "الجهاز لقياس الضغط"),
    ],
)
def test_the_article_goes_only_where_it_can(stored, definite):
    assert ARABIC.insert("", Phrase(stored, definite=True, countable=True))[1] == definite


def skeleton(text):
    """What inflection must leave of a term: its words without articles and case endings."""
    return [
        re.sub("^(و?)(?:ال)+", r"\1", re.sub("(?:و|ي)(ن?)$", r"_\1", word)) for word in text.split()
    ]


#: What the engine wrote before the slot, what of it joins the term, and the part that it plays.
CONTEXTS = [
    ("", "", {"subject": True}),
    ("ذهب إلى ", "", {}),
    ("ذهب وبالـ", "وب", {}),
    ("ذهب لـ", "ل", {}),
    ("ذهب الموظفون ", "", {"modifier": True, "head_plural": True}),
    ("خطة ", "", {"link": "backed", "unlinked": True}),
]


def test_no_starter_term_is_corrupted_in_any_context():
    terms = (entry.expansion.terms.get("ar") for entry in starter.read())
    forms = {
        (text, "mp" if text == term.plural else term.gender)
        for term in filter(None, terms)
        for text in (term.full, term.plural, term.short)
        if re.match("[ء-ي]", text)
    }
    assert len(forms) > 3000
    for (text, gender), (before, prefix, role) in product(forms, CONTEXTS):
        phrase = Phrase(text, gender, definite=True, countable=True, **role)
        written = ARABIC.fit(before, phrase, ".")[1]
        if written.removeprefix(prefix) == text:
            continue
        # A word of one letter cannot be told from a prefix.
        assert ARABIC.find(text, written, exact=True) or len(text.split()[0]) == 1, text
        if prefix != "ل":
            assert skeleton(written.removeprefix(prefix)) == skeleton(text), text
        assert "ال" in text or not re.search(r"\bال\w+اً", written), text
