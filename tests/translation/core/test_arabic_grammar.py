"""A term fits its Arabic sentence, and is never corrupted on the way."""

import re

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
    entry("ATM", "cash machine", ar=Term("صراف آلي", "", "صرافات آلية", "m")),
    entry("WHO", "World Health Organization", True, ar=Term("منظمة الصحة", gender="f")),
    entry("UTC", "Coordinated Universal Time", ar=Term("التوقيت العالمي", gender="m")),
    entry("GP", "general practitioner", ar=Term("طبيب عام", "", "أطباء عامون", "m")),
    entry("VPN", "private network", ar=Term("شبكة خاصة", "VPN", "شبكات خاصة", "f")),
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
        ("We saw 3,000 IDPs.", "رأينا 3,000 XQZ1.", "رأينا 3,000 نازح داخلياً."),
        ("We saw 40 ATMs.", "رأينا 40 XQZ1.", "رأينا 40 صرافاً آلياً."),
        ("He bought an ATM.", "اشترى XQZ1.", "اشترى صرافاً آلياً."),
        ("Many IDPs left.", "غادر العديد من XQZ1ات.", "غادر العديد من النازحين داخلياً."),
        ("We saw 300 TB patients.", "رأينا 300 مرضى XQZ1.", "رأينا 300 من مرضى السل."),
        ("We met 40 WHO staff.", "قابلنا 40 موظفاً XQZ1.", "قابلنا 40 موظفاً من منظمة الصحة."),
        ("The bank's API failed.", "فشل XQZ1 البنك.", "فشلت واجهة البرمجة للبنك."),
        ("The API of the bank", "XQZ1 التابعة للبنك", "واجهة البرمجة التابعة للبنك"),
        ("Test your API.", "اختبر XQZ1.", "اختبر واجهة البرمجة الخاصة بك."),
        ("Test your API.", "اختبر XQZ1 الخاص بك.", "اختبر واجهة البرمجة الخاصة بك."),
        ("The WHO and Chad agreed.", "اتفق XQZ1 وتشاد.", "اتفقت منظمة الصحة وتشاد."),
        ("The WHO is responsible.", "XQZ1 مسؤول.", "منظمة الصحة مسؤولة."),
        ("A WHO mission arrived.", "وصل بعثة XQZ1.", "وصلت بعثة منظمة الصحة."),
        ("Ask WHO managers.", "اسأل عن مديري XQZ1.", "اسأل عن مديري منظمة الصحة."),
        ("The TB-positive mothers", "الأمهات XQZ1", "الأمهات المصابات بالسل"),
        ("The TB-negative children", "الأطفال XQZ1", "الأطفال غير المصابين بالسل"),
        ("The WHO chief inspector", "كبير مفتشي XQZ1", "كبير مفتشي منظمة الصحة"),
        ("The IMF has left.", "مؤسسة XQZ1 غادرت.", "مؤسسة صندوق النقد الدولي غادرت."),
        ("Call at 14:00 UTC.", "اتصل في 14:00 XQZ1.", "اتصل في 14:00 بالتوقيت العالمي."),
        ("Write to GPs.", "اكتب إلى XQZ1.", "اكتب إلى الأطباء العامين."),
        ("GPs must stay.", "XQZ1 يجب أن يعمل.", "الأطباء العامون يجب أن يعملوا."),
        ("They banned VPNs.", "حظروا XQZ1.", "حظروا الشبكات الخاصة."),
        ("Test these APIs.", "اختبر هذه XQZ1.", "اختبر واجهات البرمجة هذه."),
        ("WHO inspectors left.", "غادر مفتشي XQZ1.", "غادر مفتشو منظمة الصحة."),
        ("A recent WHO study", "دراسة XQZ1 حديثة", "دراسة حديثة لمنظمة الصحة"),
        ("Stop WHO drivers.", "تم إيقاف سائقي XQZ1.", "تم إيقاف سائقي منظمة الصحة."),
        ("We saw fifteen ATMs.", "رأينا خمسة عشر XQZ1.", "رأينا خمسة عشر صرافاً آلياً."),
        ("WHO rebuilt the market.", "أعاد XQZ1 السوق.", "أعادت منظمة الصحة السوق."),
        ("A TB-free area", "منطقة XQZ1", "منطقة خالية من السل"),
        ("Non-US firms", "شركات غيرXQZ1", "شركات من خارج الولايات المتحدة"),
        (
            "The WHO, which works in Chad, lost its office.",
            "خسر XQZ1، الذي يعمل في تشاد، مكتبه.",
            "خسرت منظمة الصحة، التي تعمل في تشاد، مكتبها.",
        ),
        (
            "The IMF gives people their money.",
            "يمنح XQZ1 الناس أموالهم.",
            "يمنح صندوق النقد الدولي الناس أموالهم.",
        ),
    ],
)
def test_the_words_around_a_term_are_fitted_to_it(text, masked, expected):
    outcome = translate(text, lambda _: masked, glossary=GLOSSARY)
    assert candidate(outcome, "ETOC").text == expected


@pytest.mark.parametrize(
    ("text", "plain", "expected"),
    [
        ("Test the APIs.", "اختبر الواجهات البرمجة.", "اختبر واجهات البرمجة."),
        ("IDPs left.", "غادر النازحين داخلياً.", "غادر النازحون داخلياً."),
        ("They banned VPNs.", "حظروا VPNs.", "حظروا الشبكات الخاصة."),
        ("They banned VPNs.", "حظروا شبكات VPN.", "حظروا شبكات VPN."),
    ],
)
def test_a_fault_at_the_engines_own_term_is_mended(text, plain, expected):
    assert translate(text, {text: plain}, glossary=GLOSSARY).translation == expected


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("All TB patients receive free care.", "(جميع|كل) مرضى السل"),
        ("GBV survivors need safe shelter.", "الناجون من العنف الجنساني"),
        ("A U.S.-backed plan failed.", "خطة مدعومة (من |ب)الولايات المتحدة"),
        ("The IMF published its annual report.", "نشر صندوق النقد الدولي تقريره "),
        ("We bought food for IDPs.", "(لل|من أجل ال)نازحين داخلياً"),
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
        ("أشخاص ذوو إعاقة", "الأشخاص ذوو الإعاقة"),
        ("شركة متعددة الجنسيات", "الشركة المتعددة الجنسيات"),
        ("وحدات معالجة مركزية", "وحدات المعالجة المركزية"),
        ("صواريخ باليستية عابرة للقارات", "الصواريخ الباليستية العابرة للقارات"),
        ("مستقبل الخلايا التائية", "مستقبل الخلايا التائية"),
        ("لقاح يحتوي على الحصبة", "لقاح يحتوي على الحصبة"),
        ("معهد تعليم عال", "معهد تعليم عال"),
    ],
)
def test_the_article_goes_only_where_it_can(stored, definite):
    assert ARABIC.insert("", Phrase(stored, definite=True, countable=True))[1] == definite


@pytest.mark.parametrize(
    ("singular", "plural", "definite"),
    [
        ("فريق عامل تقني", "أفرقة عاملة تقنية", "الفريق العامل التقني"),
        ("اضطراب شخصية", "اضطرابات شخصية", "اضطراب الشخصية"),
    ],
)
def test_the_plural_shows_which_words_are_adjectives(singular, plural, definite):
    phrase = Phrase(singular, definite=True, countable=True, term=Term(singular, "", plural, "m"))
    assert ARABIC.insert("", phrase)[1] == definite


def skeleton(text):
    """What inflection must leave of a term: its words without articles and case endings."""
    endings = "(?:اً|[وي]ن?|ة|ت|ان?)*$"
    return [re.sub(f"^(و?)(?:ال)+|{endings}", r"\1", word) for word in text.split()]


#: What the engine wrote before and after the slot, what of it joins the term, and its part.
CONTEXTS = [
    ("", ".", "", {"subject": True}),
    ("ذهب إلى ", "ات.", "", {}),
    ("ذهب وبالـ", ".", "وب", {}),
    ("ذهب لـ", ".", "ل", {}),
    ("ذهب الموظفون ", ".", "", {"modifier": True, "head_plural": True}),
    ("خطة ", ".", "", {"link": "backed", "unlinked": True}),
]
#: These change only a term that has a plural.
COUNTED = [
    ("اشترى ", ".", "", {"definite": False, "object": True}),
    ("", ".", "", {"two": True, "subject": True}),
    ("رأى ", ".", "", {"two": True, "definite": False}),
]


def test_no_starter_term_is_corrupted_in_any_context(request):
    terms = {entry.expansion.terms.get("ar") for entry in starter.read()} - {None}
    cases = [
        (term, text, context)
        for term in terms
        for text in (term.full, term.plural, term.short)
        for context in CONTEXTS + COUNTED * bool(term.plural and text == term.full)
        if re.match("[ء-ي]", text)
    ]
    assert len(terms) > 8000
    cases.sort(key=lambda case: case[1])
    step = 13 if request.config.option.quick else 1
    for term, text, (before, after, prefix, role) in cases[::step]:
        gender = "mp" if text == term.plural else term.gender
        phrase = Phrase(text, gender, term=term, **{"definite": True, "countable": True} | role)
        _, written, rest = ARABIC.fit(before, phrase, after)
        assert rest == ".", text
        if written.removeprefix(prefix) == text:
            continue
        # A word of one letter cannot be told from a prefix.
        findable = len(text.split()[0]) > 1 and not role.keys() & {"two", "object"}
        assert ARABIC.find(text, written, exact=True) or not findable, text
        if prefix != "ل":
            assert skeleton(written.removeprefix(prefix)) == skeleton(text), text
        assert "ال" in text or not re.search(r"\bال(?!ت)\w+اً", written), text
