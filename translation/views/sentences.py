"""Working on one sentence of a job, and going on to the next."""

from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from translation import jobs
from translation.core import recurring
from translation.jobs import editing, reusing, running, searching
from translation.models import Sentence
from translation.pipeline.admission import Refused
from translation.views import context
from translation.views.owners import owner_of, readable_job, revisable_job, reviser_of


def _change(
    request: HttpRequest, pk: UUID, position: int, change: Callable[[Sentence], None], swap: str
) -> HttpResponse:
    job = revisable_job(request, pk)
    sentence, status = get_object_or_404(job.sentences, position=position), 200
    try:
        change(sentence)
    except editing.Conflict:
        swap, status = "parts/conflict", 409
    known = context.status(request, job) | {"sentence": sentence, "opened": "open" in request.POST}
    known["emptied"] = position if not request.POST.get("translation", "-").strip() else None
    nearest = sorted(reusing.repeats(sentence), key=lambda other: abs(other - position))
    repeats = job.sentences.filter(position__in=nearest[: context.SENTENCES_ON_A_PAGE])
    redrawn = [sentence] if swap == "swaps/sentence" else []
    known["repeats"] = context.offering(request, job, [*redrawn, *repeats])[len(redrawn) :]
    return render(request, f"translation/{swap}.html", known, status=status)


@require_POST
@context.showing_refusals
def edit(request: HttpRequest, pk: UUID, position: int) -> HttpResponse:
    def change(sentence: Sentence) -> None:
        text, confirm = request.POST.get("translation", ""), "confirm" in request.POST
        editing.edit(sentence, text, reviser_of(request), confirm=confirm)

    return _change(request, pk, position, change, "swaps/edited")


@require_POST
@context.showing_refusals
def pick(request: HttpRequest, pk: UUID, position: int) -> HttpResponse:
    def change(sentence: Sentence) -> None:
        editing.pick(sentence, request.POST.get("method", ""), reviser_of(request))

    return _change(request, pk, position, change, "swaps/sentence")


@require_POST
@context.showing_refusals
def take(request: HttpRequest, pk: UUID, position: int, number: int) -> HttpResponse:
    def change(sentence: Sentence) -> None:
        entry = reusing.shelf(sentence.job, owner_of(request)).entries().filter(pk=number).first()
        if entry is None:
            raise Refused("That sentence has been deleted from the memory.")
        text = recurring.for_source(entry.target, sentence.unit.text)
        editing.take(sentence, text, reviser_of(request))

    return _change(request, pk, position, change, "swaps/sentence")


@require_POST
def restore(request: HttpRequest, pk: UUID, position: int) -> HttpResponse:
    def change(sentence: Sentence) -> None:
        editing.restore(sentence, reviser_of(request))

    return _change(request, pk, position, change, "swaps/sentence")


@require_POST
@context.showing_refusals
def candidates(request: HttpRequest, pk: UUID, position: int) -> HttpResponse:
    """A POST, because the engine may be asked for the candidates that were spared."""
    job = readable_job(request, pk)
    sentence = get_object_or_404(job.sentences, position=position)
    running.complete(sentence)
    known = context.status(request, job) | {"sentence": sentence}
    return render(request, "translation/parts/candidates.html", known)


@require_safe
@never_cache
def go(request: HttpRequest, pk: UUID) -> HttpResponse:
    """To the page that has the next unconfirmed sentence `after` a position, under the filter.

    With `sentence`, to the one with that number.
    """
    job, wanted = readable_job(request, pk), context.filter_of(request.GET)
    if (number := request.GET.get("sentence", "")[:9]).isdecimal():
        page = (int(number) - 1) // context.SENTENCES_ON_A_PAGE + 1
        return redirect(f"{job.get_absolute_url()}?page={page}#edit-{int(number) - 1}")
    after = request.GET.get("after", "")[:9]
    shown = searching.positions(job, wanted, jobs.marks(job) if wanted.abbreviation else ())
    confirmed = set(job.sentences.filter(confirmed=True).values_list("position", flat=True))
    left = [position for position in shown if position not in confirmed]
    query = context.query_of(wanted)
    if not left:
        among = " that the filter shows" if wanted else ""
        messages.success(request, f"Every sentence{among} is confirmed.")
        return redirect(f"{job.get_absolute_url()}#{'result' if wanted else 'download'}")
    position = next((p for p in left if after.isdecimal() and p > int(after)), left[0])
    query["page"] = str(shown.index(position) // context.SENTENCES_ON_A_PAGE + 1)
    return redirect(f"{job.get_absolute_url()}?{query.urlencode()}#edit-{position}")
