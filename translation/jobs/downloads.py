"""A job's result as files."""

import io
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath

from django.http import FileResponse, HttpResponseBase

from expansion.core.sentences import split_sentences
from expansion.glossary.exchange import CONTENT_TYPES
from translation import documents
from translation.core import languages
from translation.core.literals import MARKER, has_prose
from translation.documents import Document, TranslatedSentence, abbreviation_list, bidi, bilingual
from translation.documents.runs import Run, words_of
from translation.jobs import abbreviation_table, listing
from translation.models import Job
from translation.pipeline import admission, phrases

TEXT = "text/plain; charset=utf-8"


@dataclass(frozen=True)
class File:
    name: str
    media_type: str
    data: bytes
    #: How many sentences, and expansions in a list, have no translation.
    untranslated: int = 0


def _stem(job: Job) -> str:
    return PurePath(job.filename).stem or "translation"


def _translations(job: Job) -> list[TranslatedSentence]:
    return [
        TranslatedSentence(
            sentence.start,
            sentence.end,
            sentence.translation,
            sentence.phrases,
            edited=bool(sentence.edit),
            confirmed=sentence.confirmed,
        )
        for sentence in job.sentences.defer("unit_data", "marks_data", "outcome_data")
    ]


def _moved(sentences: Sequence[TranslatedSentence], old: str, new: str) -> list[TranslatedSentence]:
    """The sentences at their places in `new`: a newer library may read a file differently."""
    if old == new:
        return list(sentences)
    places = defaultdict[str, deque[int]](deque)
    for span in split_sentences(new):
        places[new[span.start : span.end]].append(span.start)
    return sorted(
        (
            replace(sentence, start=(start := found.popleft()), end=start + len(source))
            for sentence in sentences
            if (found := places[source := old[sentence.start : sentence.end]])
        ),
        key=lambda sentence: sentence.start,
    )


def _completed(sentences: Sequence[TranslatedSentence], text: str) -> Iterator[TranslatedSentence]:
    """With an empty translation for each sentence that the job has no row for."""
    done = 0
    for sentence in (*sentences, None):
        gap = text[done : sentence.start if sentence else None]
        for span in split_sentences(gap) if has_prose(gap) else ():
            yield TranslatedSentence(done + span.start, done + span.end, "")
        if sentence:
            yield sentence
            done = sentence.end


def _result(
    job: Job, sentences: Sequence[TranslatedSentence], document: Document | None
) -> list[TranslatedSentence]:
    """Every sentence of the text, where the file's own translations win over the engine's."""
    if document:
        sentences = document.merged(_moved(sentences, job.text, document.text), job.language)
    return list(_completed(sentences, document.text if document else job.text))


def _counted(file: File, sentences: Sequence[TranslatedSentence]) -> File:
    return replace(file, untranslated=sum(not sentence.translation for sentence in sentences))


def _blanks(rows: Sequence[abbreviation_list.Row]) -> int:
    """How many of a list's expansions the engine left without a translation."""
    return sum(bool(english and not term) for _, english, term in rows)


def _rewritten(
    job: Job, document: Document | None, sentences: Sequence[TranslatedSentence], code: str
) -> File:
    """The job's text or file, in which a sentence with no new text stays as it was."""
    language = languages.get(code)
    if document:
        data = document.write(_moved(sentences, job.text, document.text), language)
        return File(document.output_name(code), document.media_type, data)
    pieces, done = [], 0
    for sentence in sentences:
        if text := sentence.translation:
            text = words_of(bidi.marked([Run(text)])) if language.rtl else text
            pieces += [job.text[done : sentence.start], text]
            done = sentence.end
    return File(f"{_stem(job)}.{code}.txt", TEXT, "".join([*pieces, job.text[done:]]).encode())


def _translation(job: Job) -> File:
    document = job.upload.read() if job.filename else None
    sentences = _translations(job)
    result = _result(job, sentences, document)
    return _counted(_rewritten(job, document, sentences, job.language), result)


def _with_a_list(job: Job) -> File:
    """A document that has a list of its own gets no second one."""
    file = _translation(job)
    place = abbreviation_list.PLACERS.get(PurePath(file.name).suffix)
    if place is None:
        raise admission.Refused("A list cannot be placed in this kind of file. Download it alone.")
    if listing.own_list(job) or not (rows := listing.rows(job)):
        return file
    data = place(rows, languages.get(job.language), file.data)
    return replace(file, data=data, untranslated=file.untranslated + _blanks(rows))


def _list(job: Job) -> File:
    rows, name = listing.rows(job), f"{_stem(job)}.abbreviations.docx"
    data = abbreviation_list.word(rows, languages.get(job.language))
    return File(name, abbreviation_list.WORD_MEDIA_TYPE, data, _blanks(rows))


def _english(job: Job) -> File:
    document = job.upload.read() if job.filename else None
    sentences = []
    for sentence in job.sentences.exclude(marks_data=[]).defer("outcome_data"):
        span = sentence.start, sentence.end
        stretches = (
            document.stretches(*span)
            if document and document.text == job.text
            else sentence.phrases
        )
        sentences.append(TranslatedSentence(*span, *phrases.spelled_out(sentence.unit, stretches)))
    return _rewritten(job, document, sentences, "en")


def _bilingual(
    extension: str, media_type: str, write: Callable[[Job, list[bilingual.Pair]], bytes], job: Job
) -> File:
    # The file is parsed only if it can say more than the job's rows.
    own_translations = job.filename.lower().endswith(documents.BILINGUAL_EXTENSIONS)
    needed = job.filename and (own_translations or MARKER.search(job.text))
    document = job.upload.read() if needed else None
    text, markers = (document.text, document.markers) if document else (job.text, frozenset())
    sentences = _result(job, _translations(job), document)
    pairs = [
        bilingual.Pair(
            text[s.start : s.end],
            s.translation,
            s.state,
            {
                found[0]
                for found in MARKER.finditer(text, s.start, s.end)
                if found.start() in markers
            },
        )
        for s in sentences
    ]
    name = f"{_stem(job)}.en-{job.language}.{extension}"
    return _counted(File(name, media_type, write(job, pairs)), sentences)


def _tmx(job: Job, pairs: list[bilingual.Pair]) -> bytes:
    return bilingual.tmx(pairs, job.language, job.version)


def _xliff(job: Job, pairs: list[bilingual.Pair]) -> bytes:
    return bilingual.xliff(pairs, job.language, job.filename or "text")


def _table(extension: str, content: Callable[[Job], bytes], job: Job) -> File:
    return File(f"{_stem(job)}.abbreviations.{extension}", CONTENT_TYPES[extension], content(job))


#: Each kind's label and maker.
KINDS: dict[str, tuple[str, Callable[[Job], File]]] = {
    "translation": ("The translation", _translation),
    "with-list": ("The translation, with a list of abbreviations", _with_a_list),
    "list": ("List of abbreviations (DOCX)", _list),
    "tmx": ("Both languages (TMX)", partial(_bilingual, "tmx", bilingual.TMX_MEDIA_TYPE, _tmx)),
    "xliff": (
        "Both languages (XLIFF)",
        partial(_bilingual, "xlf", bilingual.XLIFF_MEDIA_TYPE, _xliff),
    ),
    "csv": ("Abbreviation table (CSV)", partial(_table, "csv", abbreviation_table.csv)),
    "tbx": ("Abbreviation table (TBX)", partial(_table, "tbx", abbreviation_table.tbx)),
    "english": ("English, abbreviations spelled out", _english),
}


def offered(job: Job) -> dict[str, str]:
    """The label of each kind that this job has."""
    takes_a_list = PurePath(job.filename).suffix.lower() in ("", ".pdf", *abbreviation_list.PLACERS)
    return {
        kind: label for kind, (label, _) in KINDS.items() if takes_a_list or kind != "with-list"
    }


def make(job: Job, kind: str) -> File:
    """Its name says how much is not translated: `report.ar.3-untranslated.docx`."""
    file = KINDS[kind][1](job)
    if not file.untranslated:
        return file
    stem, _, extension = file.name.rpartition(".")
    return replace(file, name=f"{stem}.{file.untranslated}-untranslated.{extension}")


def response(job: Job, kind: str) -> HttpResponseBase:
    file = make(job, kind)
    return FileResponse(
        io.BytesIO(file.data),
        as_attachment=True,
        filename=file.name,
        content_type=file.media_type,
        headers={
            "Cache-Control": "private, no-store",
            "X-Untranslated-Sentences": str(file.untranslated),
        },
    )
