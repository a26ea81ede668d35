"""The dashboard, the settled answers and the number of annotators."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from expansion.annotation import adjudicating, cards, charts, export, figures, settling
from expansion.annotation.forms import RulesForm
from expansion.annotation.models import Item, Refused
from expansion.annotation.views.deck import user_of
from expansion.core.glossary import key

PAGE_SIZE = 25


def paged(request: HttpRequest, rows: QuerySet[Any]) -> dict[str, Any]:
    paginator = Paginator(rows, PAGE_SIZE)
    page = paginator.get_page(request.GET.get("page"))
    return {"page": page, "pages": paginator.get_elided_page_range(page.number)}


@require_safe
def dashboard(request: HttpRequest) -> HttpResponse:
    span = request.GET.get("span", "")
    span = span if span in figures.SPANS else "days"
    periods, progress = figures.over_time(span), figures.progress()
    known = {
        "span": span,
        "total": progress.pop("all"),
        "progress": progress,
        "bar": charts.shares(progress),
        "agreement": figures.agreement(Item.objects.all()),
        "confirmed": figures.confirmed(),
        "periods": periods,
        "charts": charts.of(periods),
        "annotators": figures.annotators(),
    }
    return render(request, "annotation/dashboard.html", known)


@require_safe
def settled(request: HttpRequest) -> HttpResponse:
    items = settling.standing().order_by("-since", "-id")
    if query := request.GET.get("q", "").replace("\0", "").strip():
        items = items.filter(Q(key=key(query)) | Q(current__icontains=query))
    known = paged(request, items)
    rows, current = [], {item.pk: item.current for item in known["page"]}
    for item, passage in cards.passages_of(list(known["page"])):
        text, sentence, mention = passage.text, passage.sentence(), passage.mention
        before, after = text[sentence.start : mention.start], text[mention.end : sentence.end]
        label = current[item.pk] or item.label
        rows.append((item, label, before, text[mention.start : mention.end], after))
    return render(request, "annotation/settled.html", {**known, "rows": rows, "query": query})


@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        item = adjudicating.withdraw(user_of(request), pk)
    except Refused as error:
        messages.warning(request, str(error))
    else:
        messages.success(
            request,
            f"The answer for {item.abbreviation} no longer counts. "
            "The mention waits under Adjudicate.",
        )
    return redirect(reverse("annotation:settled", query=request.GET))


@require_safe
def download(request: HttpRequest) -> StreamingHttpResponse:
    return StreamingHttpResponse(
        export.lines(),
        content_type="application/x-ndjson; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="annotations.jsonl"'},
    )


@require_POST
def set_rules(request: HttpRequest) -> HttpResponse:
    try:
        number = RulesForm(request.POST).checked()["annotators"]
        adjudicating.set_annotators(user_of(request), number)
    except Refused as error:
        messages.error(request, str(error))
    else:
        messages.success(request, f"Each mention now goes to {number} of the annotators.")
    return redirect("annotation:texts")
