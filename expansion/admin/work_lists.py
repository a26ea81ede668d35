"""What most needs a curator, most useful first."""

from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator

from expansion import duplicates, history, review
from expansion.admin import base
from expansion.admin.expansions import ExpansionAdmin, has_term, languages
from expansion.admin.parts import ContextAdmin
from expansion.models import (
    Context,
    Duplicate,
    Expansion,
    LearnedContext,
    Proposal,
    Sighting,
    Term,
    TermGap,
    Unknown,
)

MUCH_USED = Q(times_met__gt=0) | Q(popularity__gte=4) | Q(times_used__gte=20)


class WorkList(base.RecordedAdmin):
    """Rows come here by themselves."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def count(self, request: HttpRequest) -> int:
        return self.get_queryset(request).count()


def _buttons(ids: int | str, **verbs: str) -> str:
    return format_html_join(
        " ",
        '<button class="button" name="row" value="{}" formaction="{}">{}</button>',
        ((ids, base.url("expansion_review", verb), label) for verb, label in verbs.items()),
    )


def _passage(text: str | None) -> str:
    return format_html('<span class="passage">{}</span>', Truncator(text or "").chars(240))


@admin.register(Proposal)
class ProposalAdmin(WorkList, ExpansionAdmin):
    purpose = "Definitions found in submitted texts, and entries that programs proposed."
    ordering = ("-times_defined", "-id")
    list_display = ("short", "text", "sample", "translations", "source", "times_defined", "verdict")
    list_filter = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        first = Prefetch("contexts", Context.objects.order_by("id")[:1], "samples")
        rows = super().get_queryset(request).prefetch_related(first)
        return rows.filter(status=Expansion.Status.PROPOSED)

    @admin.display(description="context")
    def sample(self, row: Any) -> str:
        return _passage(row.samples[0].text if row.samples else "")

    @admin.display(description="verdict")
    def verdict(self, row: Expansion) -> str:
        return _buttons(row.pk, approve="Approve", reject="Reject")


class LanguageFilter(admin.SimpleListFilter):
    title = parameter_name = "language"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(code, code) for code in languages()]

    def value(self) -> str:
        return super().value() or "ar"

    def choices(self, changelist: Any) -> Any:
        return list(super().choices(changelist))[1:]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return _lacking(queryset, self.value())


def _lacking(rows: QuerySet[Any], language: str) -> QuerySet[Any]:
    return rows.filter(~has_term(language=language, status=Term.Status.APPROVED))


@admin.register(TermGap)
class TermGapAdmin(WorkList, ExpansionAdmin):
    purpose = "Much-used expansions with no term, or an unreviewed one."
    list_display = ("short", "text", "translations", "times_met", "popularity", "times_used")
    list_filter = (LanguageFilter, "glossaries")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(MUCH_USED, status__in=Expansion.LIVE)

    def count(self, request: HttpRequest) -> int:
        return _lacking(self.get_queryset(request), "ar").count()

    def term_language(self, request: HttpRequest) -> str:
        return request.GET.get("language", "ar")


@admin.register(LearnedContext)
class LearnedContextAdmin(WorkList, ContextAdmin):
    purpose = "Passages in which users' texts define expansions that the glossary has."
    list_filter = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(waiting=True)


class DismissibleList(WorkList):
    """Rows that have no page of their own, and that a curator can wave away."""

    list_display_links = None

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return obj is None and super().has_change_permission(request)

    def watch(self, recorder: history.Recorder, rows: QuerySet[Any]) -> None:
        recorder.watch_rows(rows)

    def _update(self, request: HttpRequest, rows: QuerySet[Any], **values: Any) -> int:
        rows = self.model._default_manager.filter(pk__in=base.selected(rows))
        self.watch(self.recorder(request), rows)
        return rows.update(**values)


@admin.register(Unknown)
class UnknownAdmin(DismissibleList):
    purpose = "Abbreviations that users met and the glossary could not explain, commonest first."
    searched = ("text",)
    ordering = ("-mentions", "-id")
    list_display = ("text", "mentions", "texts", "sample", "add")
    actions = ("ignore",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        answered = Expansion.objects.filter(
            abbreviation__key=OuterRef("key"),
            status__in=Expansion.LIVE,
            modified__gt=OuterRef("last_met"),
        )
        excerpts = Sighting.objects.filter(unknown=OuterRef("pk")).order_by("-id")
        rows = super().get_queryset(request).filter(~Exists(answered), ignored=False)
        return rows.annotate(excerpt=Subquery(excerpts.values("excerpt")[:1]))

    @admin.display(description="last met in")
    def sample(self, row: Any) -> str:
        return _passage(row.excerpt)

    @admin.display(description="answer")
    def add(self, row: Unknown) -> str:
        return base.link(base.url("expansion_add", short=row.text), "Add an expansion")

    @admin.action(description="Ignore (no abbreviation)", permissions=["change"])
    def ignore(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        ignored = self._update(request, rows, ignored=True)
        self.report(request, f"Ignored {base.counted(ignored, 'unknown abbreviation')}")


@admin.register(Duplicate)
class DuplicateAdmin(DismissibleList):
    purpose = "Expansions of one abbreviation that look like one meaning."
    key_path = "first__abbreviation__key"
    searched = ("first__text", "second__text")
    ordering = ("-first__times_met", "-first__popularity", "-id")
    list_display = ("short", "one", "other", "verdict")
    actions = ("merge", "dismiss")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return duplicates.open_suggestions().select_related("first__abbreviation", "second")

    @admin.display(description="abbreviation")
    def short(self, row: Duplicate) -> str:
        abbreviation = row.first.abbreviation
        return base.link(base.url("abbreviation_change", abbreviation.pk), abbreviation)

    @admin.display(description="one expansion")
    def one(self, row: Duplicate) -> str:
        return base.link(base.url("expansion_change", row.first_id), row.first.text)

    @admin.display(description="the other")
    def other(self, row: Duplicate) -> str:
        return base.link(base.url("expansion_change", row.second_id), row.second.text)

    @admin.display(description="verdict")
    def verdict(self, row: Duplicate) -> str:
        return _buttons(f"{row.first_id},{row.second_id}", merge="Merge…")

    @admin.action(description="Merge each pair into its better-known one", permissions=["change"])
    def merge(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        merged = 0
        for pk in base.selected(rows):
            # An earlier merge may have taken one of this pair, and the pair with it.
            if pair := Duplicate.objects.filter(pk=pk).first():
                kept, other = review.best_first([pair.first, pair.second])
                merged += review.merge(self.recorder(request), kept.pk, [other.pk])
        self.report(request, f"Merged {base.counted(merged, 'duplicate')}")

    @admin.action(description="Keep apart (different meanings)", permissions=["change"])
    def dismiss(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        dismissed = self._update(request, rows, dismissed=True)
        self.report(request, f"Kept {base.counted(dismissed, 'pair')} apart")
