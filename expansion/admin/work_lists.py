"""What most needs a curator, most useful first."""

from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, Prefetch, QuerySet, Subquery
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.text import Truncator

from expansion.admin import base
from expansion.admin.expansions import ExpansionAdmin
from expansion.admin.parts import ContextAdmin
from expansion.glossary import duplicates, history, review
from expansion.models import (
    Context,
    Duplicate,
    Expansion,
    LearnedContext,
    Proposal,
    Sighting,
    Unknown,
)


class WorkList(base.RecordedAdmin):
    """Rows come here by themselves."""

    is_work_list = True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def count(self, request: HttpRequest) -> int:
        return self.get_queryset(request).count()


def _passage(text: str | None) -> str:
    return format_html('<span class="passage">{}</span>', Truncator(text or "").chars(240))


@admin.register(Proposal)
class ProposalAdmin(WorkList, ExpansionAdmin):
    purpose = "Definitions found in shared texts, and entries that programs proposed."
    ordering = ("-times_defined", "-id")
    list_display = ("short", "text", "sample", "source", "times_defined", "verdict")
    list_filter = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        first = Prefetch("contexts", Context.objects.order_by("id")[:1], "samples")
        rows = super().get_queryset(request).prefetch_related(first)
        return rows.filter(status=Expansion.Status.PROPOSED)

    @admin.display(description="context")
    def sample(self, row: Any) -> str:
        passage = _passage(row.samples[0].text if row.samples else "")
        return format_html("{}{}", passage, self.translations(row) if row.terms.all() else "")

    @admin.display(description="verdict")
    def verdict(self, row: Expansion) -> str:
        return base.buttons(row.pk, approve="Approve", reject="Reject")


@admin.register(LearnedContext)
class LearnedContextAdmin(WorkList, ContextAdmin):
    purpose = "Passages in which shared texts define expansions that the glossary has."
    list_display = ("words", "owner", "verdict")
    list_filter = ()
    actions = ("approve", "discard")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(waiting=True)

    @admin.display(description="verdict")
    def verdict(self, row: Context) -> str:
        return base.buttons(row.pk, approve="Approve", discard="Discard")

    @admin.action(description="Discard", permissions=["delete"])
    def discard(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        ids = base.selected(rows)
        self.delete_queryset(request, Context.objects.filter(pk__in=ids))
        self.report(request, f"Discarded {base.counted(len(ids), 'context')}")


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
        return int(rows.update(**values))


@admin.register(Unknown)
class UnknownAdmin(DismissibleList):
    purpose = "Abbreviations in shared texts that the glossary could not explain, commonest first."
    searched = ("text",)
    search_help_text = "An abbreviation, or part of one."
    ordering = ("-mentions", "-id")
    list_display = ("text", "mentions", "texts", "sample", "verdict")
    actions = ("ignore",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        answered = Expansion.objects.filter(
            abbreviation__key=OuterRef("key"),
            status__in=Expansion.LIVE,
            modified__gt=OuterRef("last_met"),
        )
        excerpts = Sighting.objects.filter(unknown=OuterRef("pk")).order_by("-id")
        rows: QuerySet[Any] = super().get_queryset(request)
        rows = rows.annotate(excerpt=Subquery(excerpts.values("excerpt")[:1]))
        return rows.filter(~Exists(answered), ignored=False)

    @admin.display(description="last met in")
    def sample(self, row: Any) -> str:
        return _passage(row.excerpt)

    @admin.display(description="answer")
    def verdict(self, row: Unknown) -> str:
        return format_html(
            '<a class="button" href="{}">Add an expansion</a> {}',
            base.url("expansion_add", short=row.text, **{"from": "unknown"}),
            base.buttons(row.pk, ignore="Ignore"),
        )

    @admin.action(description="Ignore (no abbreviation)", permissions=["change"])
    def ignore(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        ignored = self._update(request, rows, ignored=True)
        self.report(request, f"Ignored {base.counted(ignored, 'unknown abbreviation')}")


@admin.register(Duplicate)
class DuplicateAdmin(DismissibleList):
    purpose = "Expansions of one abbreviation that look like one meaning."
    key_path = "first__abbreviation__key"
    searched = ("first__text", "second__text")
    search_help_text = "An abbreviation, or part of an expansion."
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
        return format_html(
            '<button class="button" name="row" value="{},{}" formaction="{}">Merge…</button> {}',
            row.first_id,
            row.second_id,
            base.url("expansion_review", "merge"),
            base.buttons(row.pk, dismiss="Keep apart"),
        )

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
