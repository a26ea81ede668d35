"""Uploading a corpus, and watching it being mined."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import URLPattern

from expansion.admin import base
from expansion.admin.forms import LimitedFileField
from expansion.core.mining import THRESHOLD
from expansion.glossary import history
from expansion.glossary.corpora import MAX_TEXT_MEGABYTES
from expansion.models import Corpus
from icetea_site.base.tasks import queue


class CorpusForm(forms.ModelForm[Corpus]):
    file = LimitedFileField(
        megabytes=50,
        help_text="Text, JSON Lines or a MediaWiki dump, or an archive of such files: up to 50 MB, "
        f"and {MAX_TEXT_MEGABYTES} MB unpacked. New pairs go live as unreviewed.",
    )

    class Meta:
        model = Corpus
        fields = ("file", "threshold")


@admin.register(Corpus)
class CorpusAdmin(base.QuietAdmin):
    purpose = "Mining adds the abbreviations that a corpus defines, with their contexts."
    form = CorpusForm
    ordering = ("-created",)
    list_display = ("name", "state", "author", "created")
    list_display_links = None
    actions = ("cancel",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer("content", "definitions")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"threshold": THRESHOLD}

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        hidden = dict.fromkeys(("show_save_and_continue", "show_save_and_add_another"), False)
        return super().add_view(request, form_url, {"title": "Upload a corpus", **hidden})

    def save_model(self, request: HttpRequest, obj: Corpus, form: Any, change: bool) -> None:
        file = form.cleaned_data["file"]
        obj.name, obj.content, obj.author = file.name, file.read(), history.name_of(request.user)
        obj.save()
        queue.submit(obj)

    def response_add(self, request: HttpRequest, obj: Any, post_url_continue: Any = None) -> Any:
        return redirect(base.url("corpus_changelist"))

    @admin.display(description="progress")
    def state(self, row: Corpus) -> str:
        return render_to_string("admin/expansion/progress.html", {"corpus": row})

    def get_urls(self) -> list[URLPattern]:
        return [self.route("<uuid:pk>/progress/", self.progress), *super().get_urls()]

    def progress(self, request: HttpRequest, pk: Any) -> HttpResponse:
        return HttpResponse(self.state(get_object_or_404(self.get_queryset(request), pk=pk)))

    @admin.action(description="Cancel", permissions=["add"])
    def cancel(self, request: HttpRequest, rows: QuerySet[Corpus]) -> None:
        queue.cancel(rows)
        rows.update(content=b"")
