"""What the templates of the translator's page are given."""

import json
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict

from expansion.core.analysis import Choice
from expansion.core.consistency import Remark
from icetea_site.base.access import View
from icetea_site.base.tasks.base import Task
from translation import documents, jobs
from translation.core import languages
from translation.core.engines.base import EngineError
from translation.core.marks import STATES, Mark, meanings, table, to_settle
from translation.engines import registry
from translation.jobs import downloads, progress, queueing, reporting, reusing, searching
from translation.models import Job, Preferences, Sentence
from translation.pipeline import admission
from translation.views import engines
from translation.views.examples import EXAMPLES
from translation.views.forms import DraftForm
from translation.views.owners import owner_of

SENTENCES_ON_A_PAGE = 100
#: A text of up to this many sentences shows its candidates without being asked.
SHORT_TEXT = 3
TABS = ("sentences", "abbreviations", "report")
#: Of one remark's places, how many get a link.
MOST_PLACES = 12


def refusal(message: str) -> HttpResponse:
    """An answer that the page shows as a message, leaving all else as it is."""
    return HttpResponse(message, status=400, content_type="text/plain; charset=utf-8")


def showing_refusals(view: View) -> View:
    @wraps(view)
    def wrapped(request: HttpRequest, **route: Any) -> HttpResponseBase:
        try:
            return view(request, **route)
        except (admission.Refused, EngineError) as error:
            return refusal(str(error))

    return wrapped


def draft(
    text: str, marks: Sequence[Mark], choices: Sequence[Choice], ranker: str
) -> dict[str, Any]:
    return {
        "text": text,
        "marks": marks,
        "meanings": meanings(marks),
        "unsettled": len(to_settle(marks)),
        "choices": json.dumps([asdict(choice) for choice in choices]),
        "calibrated": is_calibrated(ranker),
    }


def is_calibrated(ranker: str) -> bool:
    """The other rankers give an order, and a share of their scores is no confidence."""
    return ranker == "default"


def page(request: HttpRequest, form: DraftForm) -> dict[str, Any]:
    return {
        **engines.note(request, form),
        **draft("", (), (), ""),
        "sharing_is_default": Preferences.get_solo().share,
        "examples": EXAMPLES,
        "extensions": ",".join(documents.EXTENSIONS),
        "max_bytes": documents.MAX_BYTES,
        "limit": settings.MAX_TEXT_CHARACTERS,
        "legend": {
            state: STATES[state] for state in ("defined", "inferred", "doubtful", "unknown")
        },
    }


def status(request: HttpRequest, job: Job) -> dict[str, Any]:
    owner, known = owner_of(request), progress.of(job)
    owns = owner.jobs().filter(pk=job.pk).exists()
    stopped = known.status in (Task.Status.FAILED, Task.Status.CANCELLED)
    return {
        "job": job,
        "owns": owns,
        "superseded": Job.objects.filter(series=job.series, created__gt=job.created).exists(),
        "may_revise": owns or owner.revisable().filter(pk=job.pk).exists(),
        "target": languages.get(job.language),
        "progress": known,
        "stand_in": queueing.stand_in(job) if stopped else None,
        "other_engines": _other_engines(job) if stopped and owns else (),
        "short": not job.filename and known.total <= SHORT_TEXT,
        "output": None if job.filename else _output(job),
    }


def _other_engines(job: Job) -> list[registry.Offer]:
    offers = (o for o in registry.offers() if o.language == job.language and o.name != job.engine)
    return [offer for offer in offers if not (offer.remote and job.confidential)]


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


def filter_of(asked: QueryDict) -> searching.Filter:
    def typed(name: str) -> str:
        return asked.get(name, "").replace("\0", "").strip()[:200]

    return searching.Filter(
        typed("state"), bool(typed("problem")), typed("abbreviation"), typed("q")
    )


def query_of(wanted: searching.Filter) -> QueryDict:
    query = QueryDict(mutable=True)
    query.update({name: value for name, value in vars(wanted).items() if value})
    return query


def placed(remarks: Sequence[Remark], starts: Sequence[int]) -> list[dict[str, Any]]:
    """Each remark with the sentences that it is about, given where all the sentences start."""
    found = []
    for remark in remarks:
        places = {bisect_right(starts, offset): offset for offset in remark.places}
        more = max(len(places) - MOST_PLACES, 0)
        found.append({"remark": remark, "places": [*places.items()][:MOST_PLACES], "more": more})
    return found


def _report(job: Job) -> dict[str, list[dict[str, Any]]]:
    starts = list(job.sentences.values_list("start", flat=True))
    return {side: placed(remarks, starts) for side, remarks in reporting.report(job).items()}


def offering(request: HttpRequest, job: Job, rows: Iterable[Sentence]) -> list[Sentence]:
    """The sentences, with the memory's `offers` on those that are not confirmed."""
    sentences = list(rows)
    open_ones = [sentence for sentence in sentences if not sentence.confirmed]
    found = reusing.offers(job, open_ones, owner_of(request)) if open_ones else []
    for sentence, offers in zip(open_ones, found, strict=True):
        vars(sentence)["offers"] = offers
    return sentences


def result(request: HttpRequest, job: Job) -> dict[str, Any]:
    asked = request.POST or request.GET
    # The status is read first, so a sentence shown as waiting is always followed by another poll.
    known, marks, wanted = status(request, job), jobs.marks(job), filter_of(asked)
    tab = asked["tab"] if asked.get("tab") in TABS else TABS[0]
    positions = searching.positions(job, wanted, marks)
    page = Paginator(positions, SENTENCES_ON_A_PAGE).get_page(asked.get("page"))
    return {
        **known,
        **draft(job.text, marks, job.choices, job.ranker),
        "tab": tab,
        "report": _report(job) if tab == "report" else None,
        "downloads": downloads.offered(job),
        "filter": wanted,
        "query": query_of(wanted),
        "states": {name: label for name, (label, _) in searching.STATES.items()},
        "abbreviations": sorted({mark.abbreviation for mark in marks if mark.is_abbreviation}),
        "page": page,
        "pages": page.paginator.get_elided_page_range(page.number),
        "sentences": offering(request, job, job.sentences.filter(position__in=page.object_list))
        if tab == TABS[0]
        else (),
        "table": table(marks),
        "replacement": job.replacements.defer("changes").last(),
    }
