"""A job's result as files."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePath

from django.http import FileResponse, HttpResponseBase

from expansion.core.analysis import Span
from expansion.glossary.exchange import CONTENT_TYPES
from translation import documents
from translation.core import languages
from translation.core.english import spell_out
from translation.documents import bilingual
from translation.jobs import abbreviation_table
from translation.models import Job, Sentence
from translation.pipeline import translating

TEXT = "text/plain; charset=utf-8"


@dataclass(frozen=True)
class File:
    name: str
    media_type: str
    data: bytes


def _stem(job: Job) -> str:
    return PurePath(job.filename).stem or "translation"


def _rewritten(job: Job, language: str, new_text: Callable[[Sentence], str]) -> File:
    """The job's text or file, in which a sentence with no new text stays as it was."""
    sentences = [(s, text) for s in job.sentences.defer("outcome_data") if (text := new_text(s))]
    if not job.filename:
        spans = [Span(s.start, s.end) for s, _ in sentences]
        whole = translating.assemble(job.text, spans, [text for _, text in sentences])
        return File(f"{_stem(job)}.{language}.txt", TEXT, whole.encode())
    document = job.upload.read()

    def placed() -> Iterator[documents.TranslatedSentence]:
        end = 0
        for sentence, text in sentences:
            source = job.text[sentence.start : sentence.end]
            # A later release may read the stored file a little differently, and shift the offsets.
            start = sentence.start if document.text == job.text else document.text.find(source, end)
            if start >= 0:
                end = start + len(source)
                phrases = sentence.phrases if language == job.language else {}
                yield documents.TranslatedSentence(start, end, text, phrases)

    data = document.write(list(placed()), languages.get(language))
    return File(document.output_name(language), document.media_type, data)


def _translation(job: Job) -> File:
    return _rewritten(job, job.language, lambda sentence: sentence.translation)


def _english(job: Job) -> File:
    return _rewritten(job, "en", lambda s: spell_out(s.unit) if s.marks_data else "")


def _pairs(job: Job) -> list[tuple[str, str]]:
    sentences = job.sentences.only("job", "start", "end", "suggestion", "edit")
    return [(job.text[s.start : s.end], s.translation) for s in sentences if s.translation]


def _tmx(job: Job) -> File:
    data = bilingual.tmx(_pairs(job), job.language, job.version)
    return File(f"{_stem(job)}.en-{job.language}.tmx", bilingual.TMX_MEDIA_TYPE, data)


def _xliff(job: Job) -> File:
    data = bilingual.xliff(_pairs(job), job.language, job.filename or "text")
    return File(f"{_stem(job)}.en-{job.language}.xlf", bilingual.XLIFF_MEDIA_TYPE, data)


def _table(extension: str, content: Callable[[Job], bytes], job: Job) -> File:
    return File(f"{_stem(job)}.abbreviations.{extension}", CONTENT_TYPES[extension], content(job))


#: Each kind's label and maker.
KINDS: dict[str, tuple[str, Callable[[Job], File]]] = {
    "translation": ("The translation", _translation),
    "tmx": ("Both languages (TMX)", _tmx),
    "xliff": ("Both languages (XLIFF)", _xliff),
    "csv": ("Abbreviation table (CSV)", partial(_table, "csv", abbreviation_table.csv)),
    "tbx": ("Abbreviation table (TBX)", partial(_table, "tbx", abbreviation_table.tbx)),
    "english": ("English, abbreviations spelled out", _english),
}


def make(job: Job, kind: str) -> File:
    return KINDS[kind][1](job)


def response(job: Job, kind: str) -> HttpResponseBase:
    file = make(job, kind)
    return FileResponse(
        io.BytesIO(file.data),
        as_attachment=True,
        filename=file.name,
        content_type=file.media_type,
        headers={"Cache-Control": "private, no-store"},
    )
