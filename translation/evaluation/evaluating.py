"""Evaluating on this site's glossary, engines and language models, for the command and the page."""

from collections.abc import Iterable

from expansion.glossary.expanding import expander
from icetea_site.base.tasks.base import TaskError
from icetea_site.base.text import decode
from translation.core import languages
from translation.core.engines.base import EngineError
from translation.core.evaluation import ParallelText, Progress, Report, evaluate, parse_parallel
from translation.engines import registry
from translation.models import Evaluation, records
from translation.pipeline import admission, translating
from translation.pipeline.language_guess import could_be_english, guess_language

MAX_MEGABYTES = 10
SURE_IT_IS_ENGLISH = 0.5


def read(files: Iterable[tuple[str, bytes]]) -> ParallelText:
    """From the names and contents of the English, its reference, and perhaps the document ids.

    Raises ValueError with a message for users.
    """
    texts: list[str] = []
    for name, content in files:
        try:
            # A reference can be in any language, so its encoding is never guessed.
            texts.append(decode(content, "utf-8" if texts else "").text)
            admission.check_characters(texts[-1])
        except (ValueError, admission.Refused) as error:
            raise ValueError(f"{name}: {error}") from error
    parallel = parse_parallel(*texts)
    if not could_be_english(texts[0]):
        raise ValueError("The first text does not look like English. Are the two files swapped?")
    return parallel


def check_reference(text: ParallelText, code: str) -> None:
    """Raises ValueError if the reference is in another language, which would score near zero."""
    pairs = [pair for document in text.documents for pair in document]
    reference, language = " ".join(pair.reference for pair in pairs), languages.get(code)
    letters = [letter for letter in reference[:100_000] if letter.isalpha()]
    latin = 2 * sum(letter.isascii() for letter in letters) > len(letters)
    copied = 2 * sum(pair.source == pair.reference for pair in pairs) > len(pairs)
    english = guess_language(reference)["en"] > SURE_IT_IS_ENGLISH
    if copied or latin != language.latin or (latin and english):
        raise ValueError(
            f"The reference does not look like {language.name}. Is it the right file and language?"
        )


def run(text: ParallelText, language: str, engine: str, style: str, progress: Progress) -> Report:
    """Raises ValueError or EngineError, with a message for users."""
    chosen, model = registry.engine(engine, language), translating.language_model(language)
    check_reference(text, language)
    return evaluate(text, expander(), chosen, language, model, style=style, progress=progress)


def work(task: Evaluation) -> None:
    def advance(done: float, stage: str) -> None:
        task.record(percent=int(100 * done), stage=stage)

    text = records.load(ParallelText, task.text)
    try:
        report = run(text, task.language, task.engine, task.style, advance)
    except (ValueError, EngineError) as error:
        raise TaskError(str(error)) from error
    task.record(report=records.dump(Report, report), text=None)
