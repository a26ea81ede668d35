"""The terms that translators have proposed."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from expansion.admin import base
from expansion.admin.work_lists import DismissibleList
from expansion.glossary import exchange
from expansion.glossary.exchange.applying import write_rows
from expansion.glossary.exchange.columns import Row
from expansion.models import TermProposal


@admin.register(TermProposal)
class TermProposalAdmin(DismissibleList):
    purpose = "Terms that translators set in their jobs, and proposed for a glossary."
    searched = ("abbreviation", "text", "full")
    ordering = ("id",)
    list_display = ("english", "full", "language", "glossary", "author", "verdict")
    list_select_related = ("glossary",)
    empty_value_display = "shared"
    actions = ("approve", "discard")

    @admin.display(description="English")
    def english(self, row: TermProposal) -> str:
        return f"{row.abbreviation}: {row.text}" if row.abbreviation else row.text

    @admin.display(description="verdict")
    def verdict(self, row: TermProposal) -> str:
        return base.buttons(row.pk, approve="Approve", discard="Discard")

    @admin.action(description="Approve", permissions=["change"])
    def approve(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        """Each counts as a row of an import, so the same rules hold."""
        approved = []
        for proposal in TermProposal.objects.filter(pk__in=base.selected(rows)).order_by("id"):
            cells = {
                "abbreviation": proposal.abbreviation,
                "expansion": proposal.text,
                f"{proposal.language}_full": proposal.full,
                "glossaries": str(proposal.glossary or ""),
            }
            row = Row("", {name: text for name, text in cells.items() if text})
            [step] = exchange.plan(exchange.Sheet([row])).steps
            if step.row:
                write_rows([step.row], self.recorder(request))
                approved.append(proposal.pk)
            else:
                messages.error(request, f"{step.entry}: {' '.join(step.reasons)}")
        self._remove(request, approved, "Approved")

    @admin.action(description="Discard", permissions=["change"])
    def discard(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        self._remove(request, base.selected(rows), "Discarded")

    def _remove(self, request: HttpRequest, ids: list[int], verb: str) -> None:
        rows = TermProposal.objects.filter(pk__in=ids)
        self.watch(self.recorder(request), rows)
        rows.delete()
        self.report(request, f"{verb} {base.counted(len(ids), 'proposed term')}")
