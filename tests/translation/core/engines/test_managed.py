"""Batches, limits, retries, the cache and the trial, on an engine whose faults can be ordered."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.translation.core.engines.models import ARABIC
from translation.core.engines import managed, trial
from translation.core.engines.base import Engine, EngineError, Limits
from translation.core.engines.managed import Managed

CLINICS = "Clinics in the north reported fewer cases this month."
GOOD = "أبلغت العيادات في الشمال عن حالات أقل هذا الشهر."
KNOWN = dict(zip(trial.SENTENCES, ARABIC, strict=True))


class Scripted(Engine):
    name = "scripted"
    languages = ("ar", "fa")

    def __init__(self, answer, *errors, **limits):
        self.answer, self.errors, self.calls = answer, list(errors), []
        self.limits = Limits(**limits)

    def translate(self, sentences, language):
        self.calls.append(list(sentences))
        if self.errors:
            raise self.errors.pop(0)
        return [self.answer(sentence) for sentence in sentences]


def test_a_good_result_is_asked_for_once_in_each_language():
    engine = Scripted(lambda _: GOOD)
    wrapped = Managed(engine)
    assert wrapped.translate([CLINICS, CLINICS], "ar") == [GOOD, GOOD]
    assert wrapped.translate([CLINICS], "ar") == wrapped.translate([CLINICS], "fa") == [GOOD]
    assert engine.calls == [[CLINICS], [CLINICS]]


@pytest.mark.parametrize(
    ("source", "output"),
    [(CLINICS, CLINICS), (CLINICS, ""), (CLINICS, "أبلغت"), ("tariff", "تعريفة تعريفة")],
)
def test_a_bad_result_is_handed_on_but_not_cached(source, output):
    engine = Scripted(lambda _: output)
    wrapped = Managed(engine)
    assert wrapped.translate([source], "ar") == wrapped.translate([source], "ar") == [output]
    assert len(engine.calls) == 2


@pytest.mark.parametrize(("limit", "value"), [("_CACHE_SECONDS", 0), ("_CACHE_CHARACTERS", 60)])
def test_the_cache_forgets(limit, value, monkeypatch):
    monkeypatch.setattr(managed, limit, value)
    engine = Scripted(lambda _: GOOD)
    wrapped = Managed(engine)
    for sentence in (CLINICS, CLINICS.replace("north", "south"), CLINICS):
        wrapped.translate([sentence], "ar")
    assert len(engine.calls) == 3


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ab ,.\n", max_size=90), max_size=12))
def test_calls_keep_to_the_limits_and_no_text_is_lost(sentences):
    engine = Scripted(str.upper, sentences=3, characters=50, sentence_characters=20)
    outputs = Managed(engine).translate(sentences, "ar")
    assert ["".join(o.split()) for o in outputs] == ["".join(s.upper().split()) for s in sentences]
    for call in engine.calls:
        assert len(call) <= 3
        assert len("".join(call)) <= 50
        assert all(0 < len(part) <= 20 for part in call)


def test_a_long_sentence_is_cut_after_punctuation_and_is_empty_if_a_part_is():
    engine = Scripted(lambda part: "" if "stay" in part else "نعم", sentence_characters=30)
    assert Managed(engine).translate(["If it rains today, we will stay at home."], "ar") == [""]
    assert engine.calls == [["If it rains today,", "we will stay at home."]]


def test_retries_back_off_and_heed_the_engine(waits):
    errors = (EngineError("busy", retry=True, wait=wait) for wait in (0, 0, 9))
    assert Managed(Scripted(lambda _: GOOD, *errors)).translate([CLINICS], "ar") == [GOOD]
    assert waits == [1, 2, 9]


@pytest.mark.parametrize(("retry", "calls"), [(True, 4), (False, 1)])
def test_it_gives_up_with_the_engines_error(retry, calls, waits):
    engine = Scripted(str, *[EngineError("down", retry=retry, wait=3600)] * 9)
    with pytest.raises(EngineError, match="down"):
        Managed(engine).translate([CLINICS], "ar")
    assert len(engine.calls) == calls
    assert set(waits) <= {30}


@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        (lambda _: "connectconnectconnect", "connectconnectconnect"),
        (lambda sentence: sentence, "left it in English"),
        (lambda _: "", "returned nothing"),
        (lambda _: ARABIC[0], "same answer"),
        (lambda sentence: f"{GOOD} {len(sentence)}", "not what the sentence means"),
        (lambda sentence: KNOWN[sentence].replace("1998", "1989"), "1998 is missing"),
        (lambda sentence: f"Sure! {KNOWN[sentence]}", "more than the translation"),
        (lambda sentence: f"الترجمة: {KNOWN[sentence]}", "more than the translation"),
    ],
)
def test_the_trial_fails_a_bad_engine_by_name_and_shows_its_output(answer, shown):
    with pytest.raises(EngineError, match=f"scripted failed its trial in Arabic.*{shown}"):
        trial.run(Scripted(answer))


def test_the_trial_finds_the_placeholder_that_is_kept_best():
    def answer(sentence):
        kept = [word for word in sentence.split() if word.startswith(("ZZK", "QZX1"))]
        return KNOWN.get(sentence) or " ".join([GOOD, *kept])

    assert trial.run(Scripted(answer)) == "ZZK{n}"


def test_good_arabic_does_not_pass_for_another_language():
    engine = Scripted(KNOWN.get)
    engine.languages = ("ar", "de", "it")
    with pytest.raises(EngineError, match="not the script of Italian"):
        trial.run(engine, ["it"])
