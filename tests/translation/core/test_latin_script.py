"""Where an English abbreviation can stay, the engine's own sentence is changed least."""

from dataclasses import replace

import pytest

from expansion.core.glossary import Term
from tests.translation.core.support import Scripted, analyse, candidate, codes, entry, translate
from translation.core.translator import Translator
from translation.core.units import prepare


def copying(source):
    """French enough: what matters is the form of each mention."""
    return source.replace("We ask the", "Nous demandons au").replace(
        "We thank the", "Nous remercions le"
    )


@pytest.mark.parametrize(
    ("style", "first", "second"),
    [
        ("short", "à l'ONU", "l'ONU"),
        ("full", "à l'Organisation des Nations unies", "l'Organisation des Nations unies"),
        ("first", "à l'Organisation des Nations unies (ONU)", "l'ONU"),
    ],
)
def test_the_house_style_holds_through_a_document(style, first, second):
    units = prepare(analyse("We ask the UN. We thank the UN."))
    translator = Translator(Scripted(copying), "fr", None, style=style)
    translated = [translator.translate([unit])[0].translation for unit in reversed(units)]
    assert translated == [f"Nous remercions {second}.", f"Nous demandons {first}."]


@pytest.mark.parametrize(
    ("text", "plain", "expected"),
    [
        ("We called the UN.", "On a appelé le UN hier.", "On a appelé l'ONU hier."),
        ("We called the IMF.", "On a appelé la FIM hier.", "On a appelé le FMI hier."),
        (
            "ATM carries cells.",
            "Le guichet automatique porte des cellules.",
            "Le mode de transfert asynchrone porte des cellules.",
        ),
        (
            "The International Monetary Fund (IMF) lends.",
            "Le Fonds monétaire international (IMF) prête.",
            "Le Fonds monétaire international (FMI) prête.",
        ),
    ],
)
def test_in_french_only_the_faulty_mention_of_lt_changes(text, plain, expected):
    script = {text: plain, "United Kingdom": "Royaume-Uni"}
    assert translate(text, lambda s: script.get(s, "Voici XQZ1."), "fr").translation == expected


def test_a_subject_is_not_swapped_for_one_of_another_number():
    script = {
        "The UN agreed.": "Les UN ont accepté.",
        "The XQZ1 agreed.": "Le XQZ1 a accepté.",
    }
    assert translate("The UN agreed.", script, "fr").translation == "L'ONU a accepté."


def test_the_24_hour_clock_carries_pm():
    glossary = [entry("PM", "post meridiem", fr=Term("du soir"))]
    script = {"Come at 9:30 PM.": "Venez à 21 h 30.", "Come at 9:30 XQZ1.": "Venez à 21 h 30 XQZ1."}
    outcome = translate("Come at 9:30 PM.", script, "fr", glossary)
    assert (outcome.choice, codes(outcome, "LT")) == ("LT", [])


def test_a_latin_script_language_keeps_an_abbreviation_that_has_no_term():
    script = {"We thanked NATO.": "Wir dankten der NATO.", "We thanked XQZ1.": "Wir dankten XQZ1."}
    outcome = translate("We thanked NATO.", script, "de")
    assert (outcome.choice, candidate(outcome, "TT").text) == ("LT", "Wir dankten NATO.")


@pytest.mark.parametrize("confidence", [0.5, 0.95])
@pytest.mark.parametrize(
    ("text", "plain", "meaning"),
    [
        ("Book an MRI.", "Réservez une IRM.", entry("MRI", "magnetic resonance imaging")),
        ("Ask the ACMA.", "Demandez à l'ACMA.", entry("ACMA", "Australian Media Authority")),
        (
            "We watch TV.",
            "On regarde la télévision.",
            entry("TV", "television", fr=Term("télévision", "TV")),
        ),
        (
            "She won the US Open.",
            "Elle a gagné l'US Open.",
            entry("US", "United States", fr=Term("États-Unis", gender="mp")),
        ),
    ],
)
def test_what_a_translator_might_write_is_left_alone(text, plain, meaning, confidence):
    script = lambda s: plain if s == text else "Voici XQZ1." if "XQZ" in s else "chose"  # noqa: E731
    outcome = translate(text, script, "fr", [meaning], confidence)
    assert outcome.translation == plain
    assert set(codes(outcome, "LT")) <= ({"doubtful"} if confidence < 0.8 else set())


def test_a_definition_that_shortens_a_known_name_gets_its_term():
    text = "The International Monetary (IM) lends."
    glossary = [
        entry("IM", "International Monetary"),
        entry("IM", "International Monetary Fund", fr=Term("Fonds monétaire", "FMI", gender="m")),
    ]
    outcome = translate(text, {"The XQZ1 lends.": "Le XQZ1 prête."}, "fr", glossary)
    assert outcome.translation == "Le Fonds monétaire (FMI) prête."


@pytest.mark.parametrize(
    ("text", "plain", "expected"),
    [
        ("We use AI tools.", "On a des outils AI.", "On a des outils d'intelligence artificielle."),
        ("With PM Diaz.", "Avec PM Diaz.", "Avec le premier ministre Diaz."),
    ],
)
def test_words_for_a_modifier_or_a_title_get_their_link(text, plain, expected):
    glossary = [
        entry("AI", "artificial intelligence", fr=Term("intelligence artificielle", gender="f")),
        entry("PM", "prime minister", fr=Term("premier ministre", gender="m")),
    ]
    outcome = translate(text, lambda s: plain if s == text else "", "fr", glossary)
    assert outcome.translation == expected


def test_an_english_short_form_that_is_better_known_otherwise_is_explained_once():
    term = Term("mode de transfert asynchrone", "ATM", gender="m", short_gender="m")
    glossary = [
        replace(entry("ATM", "Asynchronous Transfer Mode", fr=term), popularity=2),
        replace(entry("ATM", "automated teller machine", fr=Term("guichet")), popularity=5),
    ]
    units = prepare(analyse("ATM is old. ATM is slow.", glossary))
    engine = Scripted(lambda s: "XQZ1 existe." if "XQZ" in s else "Le guichet existe.")
    assert [o.translation for o in Translator(engine, "fr", None).translate(units)] == [
        "Le mode de transfert asynchrone (ATM) existe.",
        "L'ATM existe.",
    ]
