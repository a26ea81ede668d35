"""Making a translator's memory the client's. Curators see its size here, and none of its text."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest

from translation.models import Memory


@admin.register(Memory)
class MemoryAdmin(admin.ModelAdmin[Memory]):
    list_display = ("__str__", "size", "shared")
    list_filter = ("shared",)
    fields = ("shared",)
    ordering = ("client_id", "owner__username")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows: QuerySet[Any] = super().get_queryset(request).exclude(client=None)
        rows = rows.select_related("owner").annotate(sentences=Count("entries"))
        return rows

    @admin.display(description="sentences", ordering="sentences")
    def size(self, row: Any) -> str:
        return f"{row.sentences:,}"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
