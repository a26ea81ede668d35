"""Much-used expansions that lack an approved term, with a box in which to give it."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet, Value
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import URLPattern
from django.views.decorators.http import require_POST

from expansion.admin.expansions import ExpansionAdmin, has_term, languages
from expansion.admin.forms import CONFLICT, DELETED, outdated_parts
from expansion.admin.work_lists import WorkList
from expansion.core.glossary import WELL_KNOWN
from expansion.core.lettering import term_fault
from expansion.models import Expansion, Term, TermGap
from expansion.models.glossary import CURATOR

MUCH_USED = Q(times_met__gt=0) | Q(popularity__gte=WELL_KNOWN) | Q(times_used__gte=20)
WANTED = MUCH_USED | Q(status=Expansion.Status.APPROVED)
BOX = "admin/expansion/term_box.html"


def _lacking(rows: QuerySet[Any], language: str) -> QuerySet[Any]:
    approved = {"language": language, "status": Term.Status.APPROVED, "full__gt": ""}
    return rows.filter(~has_term(glossary=None, **approved), Q(shared=True) | ~has_term(**approved))


class LanguageFilter(admin.SimpleListFilter):
    title = parameter_name = "language"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(code, code) for code in languages()]

    def value(self) -> str:
        return super().value() or "ar"

    def choices(self, changelist: Any) -> Any:
        return list(super().choices(changelist))[1:]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        queryset = queryset.annotate(language=Value(self.value()))
        return _lacking(queryset, self.value())


@admin.register(TermGap)
class TermGapAdmin(WorkList, ExpansionAdmin):
    purpose = "Much-used or approved expansions with no term, or an unreviewed one."
    list_display = ("short", "meaning", "box", "times_met")
    list_display_links = ("meaning",)
    list_filter = (LanguageFilter, "glossaries", "domain")
    change_list_template = "admin/expansion/term_gaps.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(WANTED, status__in=Expansion.LIVE)

    def count(self, request: HttpRequest) -> int:
        return _lacking(self.get_queryset(request), "ar").count()

    def term_language(self, request: HttpRequest) -> str:
        return request.GET.get("language", "ar")

    @admin.display(description="expansion", ordering="text")
    def meaning(self, row: Expansion) -> str:
        return render_to_string("admin/expansion/meaning.html", {"row": row})

    @admin.display(description="term")
    def box(self, row: Any) -> str:
        shared = (term for term in row.terms.all() if term.glossary is None)
        full = next((term.full for term in shared if term.language == row.language), "")
        context = {"pk": row.pk, "row": row, "language": row.language, "full": full, "seen": full}
        return render_to_string(BOX, context)

    def get_urls(self) -> list[URLPattern]:
        return [self.route("<int:pk>/term/", require_POST(self.give)), *super().get_urls()]

    def give(self, request: HttpRequest, pk: int) -> HttpResponse:
        """Store what is in a row's box as its approved term."""
        language, full, seen = (request.POST.get(n, "") for n in ("language", "full", "seen"))
        full, problem = " ".join(full.split()), ""
        with self.recording(request, "Approved a term", [str(pk)]):
            row = Expansion.objects.filter(pk=pk).first()
            term = Term.objects.filter(expansion=pk, language=language[:3], glossary=None).first()
            term = term or Term(expansion=row, language=language)
            if row is None:
                problem = DELETED.format(values=f"“{full}”")
            elif term.full not in (seen, full):
                problem, seen = CONFLICT.format(value=term.full), term.full
            elif not (problem := _approve(term, full)):
                seen = full
        context = {"pk": pk, "row": row, "language": language, "full": full, "seen": seen}
        return render(request, BOX, {**context, "problem": problem, "saved": not problem})


def _approve(term: Term, full: str) -> str:
    """Returns what is wrong, if anything."""
    english = term.expansion.text, term.expansion.abbreviation.text
    if fault := term_fault(full, term.language, english) if full else "Type the term.":
        return fault
    if term.full != full:
        vars(term).update(dict.fromkeys(outdated_parts(term.full, full), ""))
        term.full, term.source = full, CURATOR
    term.status = Term.Status.APPROVED
    try:
        term.clean_fields()
    except ValidationError as error:
        return error.messages[0]
    term.save()
    return ""
