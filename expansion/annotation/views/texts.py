"""The texts that curators add, and those that translators have shared."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.db.models import Count, Q
from django.db.models.functions import Left
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from expansion.annotation import sharing, uploads
from expansion.annotation.forms import UploadForm
from expansion.annotation.models import MOST_ANNOTATORS, Item, Rules, Text, Upload
from expansion.annotation.views.deck import user_of
from expansion.annotation.views.overview import paged
from expansion.glossary import signals

#: Characters of a shared text in the list.
OPENING = 130


@require_http_methods(["GET", "HEAD", "POST"])
def added(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        for name, content in form.cleaned_data["files"]:
            uploads.submit(name, content, user_of(request).get_username())
        return redirect("annotation:texts")
    rows = Upload.objects.defer("content").annotate(
        mentions=Count("texts__items"),
        settled=Count("texts__items", filter=Q(texts__items__state=Item.State.SETTLED)),
    )
    known: dict[str, Any] = paged(request, rows.order_by("-created")) | {
        "form": form,
        "megabytes": uploads.MAX_MEGABYTES,
        "rules": Rules.get_solo(),
        "most": MOST_ANNOTATORS,
    }
    known["reading"] = any(upload.active for upload in known["page"])
    return render(request, "annotation/texts.html", known, status=400 if form.errors else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def delete_upload(request: HttpRequest, pk: UUID) -> HttpResponse:
    upload = get_object_or_404(Upload.objects.defer("content"), pk=pk)
    if request.method == "POST":
        uploads.delete(upload)
        messages.success(request, f"{upload.name} is deleted. Approved expansions stay.")
        return redirect("annotation:texts")
    origins: Any = upload.texts.values_list("origin", flat=True)
    known = {"upload": upload, "at_stake": sharing.at_stake(origins)}
    return render(request, "annotation/withdraw.html", known)


@require_safe
def shared(request: HttpRequest) -> HttpResponse:
    rows = Text.objects.filter(upload=None).defer("body").annotate(opening=Left("body", OPENING))
    if query := request.GET.get("q", "").replace("\0", "").strip():
        rows = rows.filter(body__icontains=query)
    known = paged(request, rows.order_by("-id"))
    return render(request, "annotation/shared.html", {**known, "query": query})


@require_http_methods(["GET", "HEAD", "POST"])
def withdraw_text(request: HttpRequest, pk: int) -> HttpResponse:
    text = Text.objects.filter(upload=None, pk=pk).first()
    if text is None:
        messages.warning(request, "That text has been withdrawn already.")
    elif request.method == "POST":
        with transaction.atomic():
            signals.text_withdrawn.send(Text, origin=text.origin)
        messages.success(request, "The text is withdrawn. Approved expansions stay.")
    else:
        known = {"text": text, "at_stake": sharing.at_stake([text.origin])}
        return render(request, "annotation/withdraw.html", known)
    return redirect("annotation:shared")
