"""Evaluating on this site's glossary, engines and language models, for the command and the page."""

from collections.abc import Iterable
from typing import Any

from expansion.glossary.expanding import expander
from icetea_site.base.tasks.base import TaskError
from icetea_site.base.text import decode
from translation.core.engines.base import EngineError
from translation.core.evaluation import ParallelText, Progress, Report, evaluate, parse_parallel
from translation.engines import registry
from translation.models import Evaluation, records
from translation.pipeline import admission, translating

MAX_MEGABYTES = 10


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
    if not admission.could_be_english(texts[0]):
        raise ValueError("The first text does not look like English. Are the two files swapped?")
    return parallel


def run(text: ParallelText, language: str, engine: str, style: str, progress: Progress) -> Report:
    """Raises ValueError or EngineError, with a message for users."""
    chosen, model = registry.engine(engine, language), translating.language_model(language)
    return evaluate(text, expander(), chosen, language, model, style=style, progress=progress)


def work(task: Evaluation) -> None:
    def record(**fields: Any) -> None:
        with task.step(**fields):
            pass

    def advance(done: float, stage: str) -> None:
        record(percent=int(100 * done), stage=stage)

    text = records.load(ParallelText, task.text)
    try:
        report = run(text, task.language, task.engine, task.style, advance)
    except (ValueError, EngineError) as error:
        raise TaskError(str(error)) from error
    record(report=records.dump(Report, report), text=None)
