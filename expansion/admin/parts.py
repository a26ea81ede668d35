"""Terms, contexts, client glossaries and the learning rule."""

from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import Truncator
from solo.admin import SingletonModelAdmin

from expansion.admin import base
from expansion.admin.forms import PlainTermForm, TermForm
from expansion.glossary import history, learning
from expansion.models import Context, Glossary, Learning, PlainTerm, Term, TermProposal


class PartAdmin(base.RecordedAdmin):
    """For rows that belong to an expansion."""

    key_path = "expansion__abbreviation__key"
    ordering = ("-id",)
    autocomplete_fields = ("expansion",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).prefetch_related("expansion__abbreviation")

    @admin.display(description="expansion")
    def owner(self, row: Term | Context) -> str:
        return base.link(base.url("expansion_change", row.expansion_id), row.expansion)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        self.recorder(request).watch([obj.expansion.abbreviation.key])
        if not change:
            obj.author = history.name_of(request.user)
        obj.save()

    def _approve(self, request: HttpRequest, rows: QuerySet[Any], noun: str, **values: Any) -> None:
        rows = self.model._default_manager.filter(pk__in=base.selected(rows))
        self.watch(self.recorder(request), rows)
        self.report(request, f"Approved {base.counted(rows.update(**values), noun)}")


@admin.register(Term)
class TermAdmin(PartAdmin):
    form = row_form = TermForm
    searched = ("full", "short", "variants")
    search_help_text = "An abbreviation, or part of a term."
    list_display = ("owner", "language", "glossary", "full", "short", "gender", "status")
    list_display_links = ("language",)
    list_editable = ("full", "short", "gender", "status")
    list_filter = ("language", "status", "glossary")
    list_select_related = ("glossary",)
    empty_value_display = "shared"
    readonly_fields = ("source",)
    actions = ("approve",)

    @admin.action(description="Approve", permissions=["change"])
    def approve(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        self._approve(request, rows, "term", status=Term.Status.APPROVED)


@admin.register(PlainTerm)
class PlainTermAdmin(base.RecordedAdmin):
    purpose = "Terms for English words that have no abbreviation, such as “cash transfer”."
    form = row_form = PlainTermForm
    searched = ("text", "full")
    search_help_text = "Part of a term, in either language."
    ordering = ("text",)
    list_display = ("text", "language", "glossary", "full", "status")
    list_editable = ("full", "status")
    list_filter = ("language", "status", "glossary")
    list_select_related = ("glossary",)
    empty_value_display = "shared"
    fields = (
        "text",
        ("language", "glossary", "status"),
        ("full", "gender"),
        "plural",
        ("variants", "forbidden"),
    )

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"language": "ar", **super().get_changeform_initial_data(request)}

    def watch(self, recorder: history.Recorder, rows: QuerySet[Any]) -> None:
        recorder.watch_plain_terms(rows.values_list("key", flat=True))

    def save_model(self, request: HttpRequest, obj: PlainTerm, form: Any, change: bool) -> None:
        self.recorder(request).watch_plain_terms([PlainTerm.key_of(obj.text)])
        obj.save()


@admin.register(Context)
class ContextAdmin(PartAdmin):
    searched = ("text",)
    search_help_text = "An abbreviation, or words of a context."
    list_display: Any = ("words", "owner", "source", "author")
    list_filter: ClassVar[Any] = ("waiting",)
    readonly_fields = ("source", "author", "modified")
    actions: Any = ("approve",)

    @admin.display(description="context")
    def words(self, row: Context) -> str:
        return format_html('<span class="passage">{}</span>', Truncator(row.text).chars(300))

    @admin.action(description="Approve", permissions=["change"])
    def approve(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        waiting = rows.filter(waiting=True)
        self._approve(request, waiting, "context", waiting=False, modified=timezone.now())


@admin.register(Glossary)
class GlossaryAdmin(base.RecordedAdmin):
    purpose = "A job that names one of these gets its meanings and terms. Other jobs do not."
    searched = ("name", "description")
    list_display = ("name", "sort", "description", "size")
    radio_fields = {"kind": admin.VERTICAL}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        rows: QuerySet[Any] = super().get_queryset(request).annotate(members=Count("expansions"))
        return rows

    @admin.display(description="kind", ordering="kind")
    def sort(self, row: Glossary) -> str:
        return row.kind

    @admin.display(description="expansions", ordering="members")
    def size(self, row: Any) -> str:
        members = base.url("expansion_changelist", glossaries__id__exact=row.pk)
        return base.link(members, base.counted(row.members, "expansion"))

    def watch(self, recorder: history.Recorder, rows: QuerySet[Any]) -> None:
        recorder.watch_rows(Glossary.objects.all())
        recorder.watch_rows(TermProposal.objects.filter(glossary__in=list(rows)))
        for way in ("expansions", "term__expansion"):
            keys = rows.values_list(f"{way}__abbreviation__key", flat=True)
            recorder.watch(filter(None, keys), contexts=False)
        recorder.watch_plain_terms(filter(None, rows.values_list("plainterm__key", flat=True)))


@admin.register(Learning)
class LearningAdmin(SingletonModelAdmin, base.RecordedAdmin):
    radio_fields = {"rule": admin.VERTICAL}

    def watch(self, recorder: history.Recorder, rows: QuerySet[Any]) -> None:
        recorder.watch_rows(Learning.objects.all())

    def save_model(self, request: HttpRequest, obj: Learning, form: Any, change: bool) -> None:
        obj.save()
        if obj.rule == Learning.Rule.DOCUMENTS:
            learning.release(self.recorder(request))
