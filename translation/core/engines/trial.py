"""The test that an engine passes before it is switched on."""

from collections.abc import Sequence
from contextlib import suppress

import regex

from translation.core import languages, placeholders
from translation.core.checks import check_output, lost_numbers
from translation.core.checks.catalogue import CHATTER
from translation.core.engines.base import Engine, EngineError
from translation.core.languages.base import Language, fold

SENTENCES = (
    "The children drink water every day.",
    "The school opened in 1998.",
    "My father bought a new book.",
)
#: For each sentence, parts of words of which any sensible translation has one.
_EXPECTED = {
    "ar": ("ماء مياه طفال", "مدرس", "كتاب"),
    "fr": ("eau enfant", "ecole", "livre"),
    "de": ("wasser kinder", "schule", "buch"),
    "es": ("agua nino", "escuela colegio", "libro"),
    "ro": ("apa copii", "coal", "carte"),
}
_MOST_LANGUAGES = 3
_LONGEST_RATIO = 2.5
_LATIN, _NOT_LATIN = regex.compile(r"\p{Latin}"), regex.compile(r"(?![\p{Latin}\p{Lm}])\p{L}")
#: Consonants that no word has, since what is left of a lost placeholder is removed from the text.
PLACEHOLDERS = ("XQZ{n}", "QZX{n}", "ZZK{n}", "WXK{n}", "QQ{n}")
PLACEHOLDER_SENTENCES = (
    "The {0} published its report on Monday.",
    "She has worked for {0} since last year.",
    "{0} signed an agreement with the {1}.",
    "Patients with {0} are often tested for {1} and {2}.",
    "The new {0} rules were criticised by {1} officials.",
    "Prices rose faster than the {0}, according to the {1}.",
)


def run(engine: Engine, first: Sequence[str] = ()) -> str:
    """The placeholder that the engine keeps best. Raises `EngineError` if it translates badly.

    Up to three languages of `first` are tried; without any, one whose answers are known.
    """
    known = [code for code in _EXPECTED if code in engine.languages]
    tried = [*dict.fromkeys(first)][:_MOST_LANGUAGES] or (known or engine.languages)[:1]
    for language in tried:
        _check(engine, language)
    kept = {}
    for template in PLACEHOLDERS:
        kept[template] = _survival(engine, template, tried[0])
        if kept[template] == 1:
            break
    return max(kept, key=kept.__getitem__)


def sound_languages(engine: Engine) -> list[str]:
    """The engine's languages, without those whose answers are known and that it gets wrong."""
    sound = []
    for code in engine.languages:
        with suppress(EngineError):
            if code in _EXPECTED:
                _check(engine, code)
            sound.append(code)
    return sound


def _check(engine: Engine, code: str) -> None:
    language = languages.get(code)
    outputs = engine.translate(SENTENCES, code)
    expected = _EXPECTED.get(code.partition("-")[0], ("",) * len(SENTENCES))
    for source, output, parts in zip(SENTENCES, outputs, expected, strict=True):
        problems = check_output(source, output, language) + lost_numbers(source, output)
        faults = [problem.message for problem in problems]
        if outputs.count(output) > 1:
            faults.append("It gives the same answer to other sentences.")
        if parts and not any(fold(part) in fold(output) for part in parts.split()):
            faults.append("That is not what the sentence means.")
        foreign = _foreign_matter(source, output, language)
        faults = foreign + faults if CHATTER.among(problems) else faults + foreign
        if faults:
            raise EngineError(
                f"The engine {engine.name} failed its trial in {language.name}. "
                f"For “{source}” it gave “{output[:200]}”. {faults[0]}"
            )


def _foreign_matter(source: str, output: str, language: Language) -> list[str]:
    """The trial's sentences hold no name, so a plain answer has one script, and no colon."""
    latin, other = (bool(script.search(output)) for script in (_LATIN, _NOT_LATIN))
    if (latin and other) or ":" in output or len(output) > _LONGEST_RATIO * len(source):
        return ["It says more than the translation."]
    # A language that CLDR lacks is named by its code, and its script is not known.
    if other and language.latin and language.name != language.code:
        return [f"That is not the script of {language.name}."]
    return []


def _survival(engine: Engine, template: str, language: str) -> float:
    """The share of placeholders that come back exactly once."""
    names = [template.format(n=n) for n in (1, 2, 3)]
    sources = [sentence.format(*names) for sentence in PLACEHOLDER_SENTENCES]
    places = [
        spans
        for source, output in zip(sources, engine.translate(sources, language), strict=True)
        for spans in placeholders.locate([name for name in names if name in source], output)
    ]
    return sum(len(spans) == 1 for spans in places) / len(places)
