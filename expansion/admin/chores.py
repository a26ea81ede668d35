"""Watching a long import, undo or export, and fetching the exported file."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import URLPattern

from expansion.admin import base, exchange
from expansion.models import Chore


@admin.register(Chore)
class ChoreAdmin(base.QuietAdmin):
    purpose = "Long imports, undos and exports. They go on if you leave, and are listed for a day."
    ordering = ("-created",)
    list_display = ("name", "state", "author", "created")
    list_display_links = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer("content")

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    @admin.display(description="progress")
    def state(self, row: Chore) -> str:
        return render_to_string("admin/expansion/chore.html", {"chore": row})

    def get_urls(self) -> list[URLPattern]:
        own = [
            self.route("<uuid:pk>/progress/", self.progress),
            self.route("<uuid:pk>/file/", self.file),
        ]
        return [*own, *super().get_urls()]

    def progress(self, request: HttpRequest, pk: Any) -> HttpResponse:
        return HttpResponse(self.state(get_object_or_404(self.get_queryset(request), pk=pk)))

    def file(self, request: HttpRequest, pk: Any) -> HttpResponse:
        chore = get_object_or_404(
            Chore, pk=pk, kind=Chore.Kind.EXPORT, status=Chore.Status.FINISHED
        )
        return exchange.download(bytes(chore.content), chore.arguments["format"])
