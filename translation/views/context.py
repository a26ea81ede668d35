"""What the templates of the translator's page are given."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from expansion.core.analysis import Choice
from translation import documents, jobs
from translation.core import languages, lm
from translation.core.marks import STATES, Mark, meanings, table
from translation.engines import registry
from translation.jobs import downloads, progress
from translation.models import Job
from translation.views.examples import EXAMPLES
from translation.views.forms import DraftForm

SENTENCES_ON_A_PAGE = 100


def refusal(message: str) -> HttpResponse:
    """An answer that the page shows as a message, leaving all else as it is."""
    return HttpResponse(message, status=400, content_type="text/plain; charset=utf-8")


def engine(form: DraftForm) -> dict[str, Any]:
    offers = [offer for offer in registry.offers() if offer.language == form.target]
    offer = next((o for o in offers if o.name == form["engine"].value()), next(iter(offers), None))
    language = languages.get(form.target)
    notes = registry.notes(offer.name, offer.language) if offer else []
    if offer and not lm.available(form.target, settings.HOME):
        notes.append(
            f"{language.name} has no language model, so candidates are judged by the checks alone. "
            f"To make one, run: ./run estimate_lm {form.target} FILE"
        )
    return {"form": form, "language": language, "offer": offer, "engine_notes": notes}


def draft(text: str, marks: Sequence[Mark], choices: Sequence[Choice]) -> dict[str, Any]:
    return {
        "text": text,
        "marks": marks,
        "meanings": meanings(marks),
        "choices": json.dumps([asdict(choice) for choice in choices]),
    }


def page(form: DraftForm) -> dict[str, Any]:
    return {
        **engine(form),
        **draft("", (), ()),
        "examples": EXAMPLES,
        "extensions": ",".join(documents.EXTENSIONS),
        "max_bytes": documents.MAX_BYTES,
        "limit": settings.MAX_TEXT_CHARACTERS,
        "legend": {
            state: STATES[state] for state in ("defined", "inferred", "doubtful", "unknown")
        },
    }


def status(job: Job) -> dict[str, Any]:
    return {
        "job": job,
        "target": languages.get(job.language),
        "progress": progress.of(job),
        "output": None if job.filename else _output(job),
    }


def _output(job: Job) -> list[tuple[str, str, str]]:
    """For each sentence: the space before it, its source, and its translation if it has one."""
    pieces, done = [], None
    for start, end, suggestion, edit in job.sentences.values_list(
        "start", "end", "suggestion", "edit"
    ):
        gap = "" if done is None else job.text[done:start]
        pieces.append((gap, job.text[start:end], edit or suggestion))
        done = end
    return pieces


def result(request: HttpRequest, job: Job) -> dict[str, Any]:
    asked = request.POST or request.GET
    # The status is read first, so a sentence shown as waiting is always followed by another poll.
    known = status(job)
    sentences = Paginator(job.sentences.all(), SENTENCES_ON_A_PAGE).get_page(asked.get("page"))
    marks = jobs.marks(job)
    return {
        **known,
        **draft(job.text, marks, job.choices),
        "tab": "abbreviations" if asked.get("tab") == "abbreviations" else "sentences",
        "downloads": {kind: label for kind, (label, _) in downloads.KINDS.items()},
        "sentences": sentences,
        "pages": sentences.paginator.get_elided_page_range(sentences.number),
        "table": table(marks),
    }
