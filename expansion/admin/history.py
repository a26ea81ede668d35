"""The history's pages."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html

from expansion.admin import base
from expansion.core.glossary import key
from expansion.glossary import chores, history
from expansion.glossary.history.record import TABLES, differing
from expansion.models import Change, Edit, Glossary
from icetea_site.base.roles import CURATE

_UNSHOWN = {"id", "key", "origin", "author"}


@admin.register(Change)
class ChangeAdmin(base.QuietAdmin):
    purpose = "Every change to the glossary. Open one to see what it did, or to undo it."
    ordering = ("-id",)
    list_display = ("what", "about", "who", "time")
    search_fields = ("author", "summary")
    search_help_text = "An abbreviation, an author, or words of the change."
    actions = ("undo",)

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission

    def has_undo_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(CURATE)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        edits = Edit.objects.filter(change=OuterRef("pk"))
        named = edits.filter(expansion__isnull=False)
        rows: QuerySet[Any] = super().get_queryset(request)
        rows = rows.annotate(
            expansion=Subquery(named.order_by("id").values("subject")[:1]),
            subject=Subquery(edits.order_by("id").values("subject")[:1]),
            size=Subquery(edits.values("change").annotate(n=Count("id")).values("n")),
        )
        return rows

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if not (words := search_term.strip()):
            return queryset, False
        found = Q(pk__in=Edit.objects.filter(key=key(words)).values("change"))
        if not words.isupper():
            found |= Q(summary__icontains=words)
        return queryset.filter(found | Q(author__iexact=words)), False

    @admin.display(description="change")
    def what(self, row: Change) -> str:
        return format_html("{} {}", row.summary, base.badge("undone") if row.undone_by_id else "")

    @admin.display(description="about")
    def about(self, row: Any) -> str:
        more = f" ({row.size:,} rows in all)" if (row.size or 0) > 1 else ""
        return f"{row.expansion or row.subject or ''}{more}"

    @admin.display(description="author", ordering="author")
    def who(self, row: Change) -> str:
        return row.author or "(the site)"

    @admin.action(description="Undo", permissions=["undo"])
    def undo(self, request: HttpRequest, rows: QuerySet[Change]) -> HttpResponse | None:
        """The latest first. Unless they are long, all of them or none."""
        ids = sorted(rows.values_list("pk", flat=True))
        if Edit.objects.filter(change__in=ids).count() > chores.EDITS_AT_ONCE:
            what = base.counted(len(ids), "change") if ids[1:] else f"“{rows.get()}”"
            chores.start("undo", f"Undo {what}", request.user, changes=ids)
            return redirect(base.url("chore_changelist"))
        try:
            with transaction.atomic():
                undone = [history.undo(change, request.user) for change in rows.order_by("-id")]
        except history.CannotUndo as error:
            messages.error(request, f"Nothing was undone. {error}")
        else:
            messages.success(request, f"Undid {base.counted(len(undone), 'change')}.")
        return None

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kw: Any
    ) -> HttpResponse:
        posted = request.method == "POST"
        if not (self.has_undo_permission if posted else self.has_view_permission)(request):
            raise PermissionDenied
        if (change := self.get_object(request, object_id)) is None:
            raise Http404
        if posted:
            return self.undo(request, Change.objects.filter(pk=change.pk)) or redirect(request.path)
        page = Paginator(change.edits.order_by("id"), 100).get_page(request.GET.get("page"))
        names = dict(Glossary.objects.values_list("id", "name"))
        edits = [(edit, _kind(edit), list(_differences(edit, names))) for edit in page]
        return self.page(
            request, "change", title=change.summary, change=change, page=page, edits=edits
        )


def _kind(edit: Edit) -> str:
    noun = TABLES[edit.table]._meta.verbose_name
    verb = "added" if edit.before is None else "deleted" if edit.after is None else "edited"
    return f"{noun} {verb}"


def _differences(edit: Edit, glossaries: dict[int, str]) -> Iterator[tuple[Any, Any, Any]]:
    before, after = edit.before or {}, edit.after or {}
    for name in differing(before or after, after if before else {}):
        old, new = before.get(name), after.get(name)
        if name == "glossary_id":
            old, new = glossaries.get(old or 0), glossaries.get(new or 0)
        elif name in _UNSHOWN or (name.endswith("_id") and not (before and after)):
            continue
        elif name.endswith("_id"):
            old, new = (_named(edit.table, name, pk) for pk in (old, new))
        if old or new or (before and after):
            yield TABLES[edit.table]._meta.get_field(name).verbose_name, old, new  # type: ignore[union-attr]


def _named(table: str, field: str, pk: Any) -> str:
    model: Any = TABLES[table]._meta.get_field(field).related_model
    return str(model.objects.filter(pk=pk).first() or "one that is gone")
