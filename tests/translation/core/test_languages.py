import pytest

from translation.core import languages
from translation.core.languages import Phrase

ARABIC, FRENCH = languages.get("ar"), languages.get("fr")


@pytest.mark.parametrize(
    ("before", "term", "word"),
    [
        ("و", "الأمم المتحدة", "والأمم المتحدة"),
        ("بـ", "الأمم المتحدة", "بالأمم المتحدة"),
        ("ك ", "الأمم المتحدة", "كالأمم المتحدة"),
        ("لـ", "الأمم المتحدة", "للأمم المتحدة"),
        ("لـ ", "اللجنة", "للجنة"),
        ("ولـ", "اليونسكو", "ولليونسكو"),
        ("ل", "منظمة الصحة العالمية", "لمنظمة الصحة العالمية"),
        ("ل", "التزام", "لالتزام"),
        ("ل", "التزامن", "للتزامن"),
        ("الـ", "الأمم المتحدة", "الأمم المتحدة"),
        ("ال", "منظمة الصحة العالمية", "منظمة الصحة العالمية"),
        ("للـ", "منظمة الصحة العالمية", "لمنظمة الصحة العالمية"),
        ("بالـ", "منظمة غير حكومية", "بالمنظمة غير الحكومية"),
        ("لـ", "XYZ", "لـXYZ"),
        ("ب", "5G", "بـ5G"),
        ("ال ", "ABC", "الـABC"),
        ("لل", "ABC", "للـABC"),
        ("و ", "ABC", "وABC"),
        ("", "ناسا", "ناسا"),
    ],
)
def test_arabic_prefixes_join_the_term(before, term, word):
    assert ARABIC.insert(f"تقرير {before}", Phrase(term)) == ("تقرير ", word)


@pytest.mark.parametrize("verb", ["قال", "طلب", "هو", "كل", "بل", "لو"])
def test_an_arabic_word_that_ends_like_a_prefix_is_left_alone(verb):
    assert ARABIC.insert(f"{verb} ", Phrase("الناتو")) == (f"{verb} ", "الناتو")


@pytest.mark.parametrize(
    ("stored", "definite"),
    [
        ("رئيس تنفيذي", "الرئيس التنفيذي"),
        ("منظمات غير حكومية", "المنظمات غير الحكومية"),
        ("جهاز صراف آلي", "جهاز الصراف الآلي"),
        ("قرص مدمج", "القرص المدمج"),
        ("أقراص مدمجة", "الأقراص المدمجة"),
        ("بطاقة هوية", "بطاقة الهوية"),
        ("مدير مشروع", "مدير المشروع"),
        ("سلاح دمار شامل", "سلاح الدمار الشامل"),
        ("كائن معدل وراثيا", "الكائن المعدل وراثيا"),
        ("أسير حرب", "أسير الحرب"),
        ("عضو في البرلمان", "العضو في البرلمان"),
        ("رئيس الوزراء", "رئيس الوزراء"),
        ("طائرة مسيرة (UAV)", "الطائرة المسيرة (UAV)"),
    ],
)
def test_an_arabic_common_noun_becomes_definite(stored, definite):
    assert ARABIC.insert("", Phrase(stored, definite=True, countable=True))[1] == definite


ONU, FMI, FAO = (Phrase(t, g, proper=True) for t, g in [("ONU", "f"), ("FMI", "m"), ("FAO", "f")])
USA = Phrase("États-Unis", "mp", proper=True)


@pytest.mark.parametrize(
    ("before", "phrase", "expected"),
    [
        ("Le ", ONU, "L'ONU"),
        ("", ONU, "L'ONU"),
        ("Hier, ", FMI, "Hier, le FMI"),
        ("un avis du ", ONU, "un avis de l'ONU"),
        ("un avis de la ", FMI, "un avis du FMI"),
        ("un avis de ", FMI, "un avis du FMI"),
        ("un avis de l’", FAO, "un avis de la FAO"),
        ("l’avis du ", ONU, "l’avis de l’ONU"),
        ("écrire au ", FAO, "écrire à la FAO"),
        ("vivre à ", USA, "vivre aux États-Unis"),
        ("vivre en ", USA, "vivre aux États-Unis"),
        ("il dit qu'", FMI, "il dit que le FMI"),
        ("selon ", ONU, "selon l'ONU"),
        ("le chef ", Phrase("ONU", "f", proper=True, modifier=True), "le chef de l'ONU"),
        ("un ", Phrase("ONG", "f"), "une ONG"),
        ("ce ", Phrase("ovni", "m"), "cet ovni"),
        ("sa ", Phrase("ONG", "f"), "son ONG"),
        ("le ", Phrase("OGM", "mp"), "les OGM"),
        ("la ", Phrase("hypertension", "f"), "l'hypertension"),
        ("l'", Phrase("HCR", "m", proper=True), "le HCR"),
        ("le ", Phrase("Haut-Commissariat", "m", proper=True), "le Haut-Commissariat"),
        ("un client de ", Phrase("IBM", proper=True), "un client d'IBM"),
        ("un câble ", Phrase("USB", "m", modifier=True), "un câble USB"),
        ("le « ", ONU, "le « ONU"),
    ],
)
def test_french_articles_agree_and_elide(before, phrase, expected):
    assert "".join(FRENCH.insert(before, phrase)) == expected


@pytest.mark.parametrize(
    ("code", "form", "text", "found"),
    [
        ("ar", "الأمم المتحدة", "تقرير وللامم المتّحدة.", ["لامم المتّحدة"]),
        ("ar", "اللجنة", "تقرير للجنة", ["لجنة"]),
        ("ar", "أمريكي", "القوات الأمريكية", ["الأمريكية"]),
        ("ar", "كوفيد-19", "بكوفيد ١٩", ["كوفيد ١٩"]),
        ("ar", "برنامج", "وبرنامج", ["برنامج"]),
        ("ar", "التزام", "لالتزام", ["التزام"]),
        ("ar", "ألماني", "الجيش الألماني", ["الألماني"]),
        ("ar", "ABC", "وABC", ["ABC"]),
        ("ar", "م", "لم يأت", []),
        ("fr", "États-Unis", "aux Etats Unis", ["Etats Unis"]),
        ("fr", "européen", "les lois européennes", ["européennes"]),
        ("fr", "UN", "Un jour, un homme", []),
        ("fr", "US", "les U.S. Marines", ["U.S."]),
        ("fr", "UNICEF", "l'Unicef", ["Unicef"]),
        ("de", "Vereinte Nationen", "die Vereinten Nationen", ["Vereinten Nationen"]),
    ],
)
def test_a_term_is_found_through_prefixes_marks_and_endings(code, form, text, found):
    assert [text[s.start : s.end] for s in languages.get(code).find(form, text)] == found


@pytest.mark.parametrize(
    ("code", "name", "rtl", "latin"),
    [
        ("ar", "Arabic", True, False),
        ("de", "German", False, True),
        ("he", "Hebrew", True, False),
        ("pt-BR", "Portuguese (Brazil)", False, True),
        ("xx", "xx", False, True),
    ],
)
def test_any_code_is_a_language(code, name, rtl, latin):
    language = languages.get(code)
    assert (language.code, language.name, language.rtl, language.latin) == (code, name, rtl, latin)


def test_other_languages_get_plain_insertion():
    assert languages.get("de").insert("le ", ONU) == ("le ", "ONU")
