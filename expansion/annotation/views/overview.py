"""The dashboard, the settled answers, and the texts that curators upload."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from expansion.annotation import adjudicating, cards, charts, export, figures, uploads
from expansion.annotation.forms import RulesForm, UploadForm
from expansion.annotation.models import MOST_ANNOTATORS, Item, Refused, Rules, Upload
from expansion.annotation.views.deck import user_of
from expansion.core.glossary import key

PAGE_SIZE = 25


def _paged(request: HttpRequest, rows: QuerySet[Any]) -> dict[str, Any]:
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
    items = Item.objects.filter(state=Item.State.SETTLED).order_by("-since", "-id")
    if query := request.GET.get("q", "").replace("\0", "").strip():
        items = items.filter(Q(key=key(query)) | Q(wording__icontains=query))
    known = _paged(request, items)
    rows = []
    for item, passage in cards.passages_of(list(known["page"])):
        text, sentence, mention = passage.text, passage.sentence(), passage.mention
        before, after = text[sentence.start : mention.start], text[mention.end : sentence.end]
        rows.append((item, before, text[mention.start : mention.end], after))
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


@require_http_methods(["GET", "HEAD", "POST"])
def texts(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        for name, content in form.cleaned_data["files"]:
            uploads.submit(name, content, user_of(request).get_username())
        return redirect("annotation:texts")
    rows = Upload.objects.defer("content").annotate(
        mentions=Count("texts__items"),
        settled=Count("texts__items", filter=Q(texts__items__state=Item.State.SETTLED)),
    )
    known: dict[str, Any] = _paged(request, rows.order_by("-created")) | {
        "form": form,
        "megabytes": uploads.MAX_MEGABYTES,
        "rules": Rules.get_solo(),
        "most": MOST_ANNOTATORS,
    }
    known["reading"] = any(upload.active for upload in known["page"])
    return render(request, "annotation/texts.html", known, status=400 if form.errors else 200)


@require_POST
def delete_upload(request: HttpRequest, pk: UUID) -> HttpResponse:
    uploads.delete(get_object_or_404(Upload.objects.defer("content"), pk=pk))
    messages.success(request, "The texts are deleted, with all that was learned from them.")
    return redirect("annotation:texts")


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
