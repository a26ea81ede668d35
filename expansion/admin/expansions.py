"""The list of expansions, an expansion's page, and the verdicts that a curator gives there."""

from collections import defaultdict
from typing import Any, ClassVar

from django.contrib import admin, messages
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST
from more_itertools import chunked

from expansion.admin import base, exchange
from expansion.admin.forms import ExpansionForm, SharedInlineRows, TermForm
from expansion.core.glossary import key
from expansion.glossary import history, review, store
from expansion.models import Context, Expansion, Glossary, Term
from expansion.models.glossary import BATCH, MOST_USED_FIRST, Membership

Status = Expansion.Status
CONTEXTS_SHOWN = 10


def has_term(**conditions: Any) -> Exists:
    return Exists(Term.objects.filter(expansion=OuterRef("pk"), **conditions))


def languages() -> list[str]:
    """Arabic, and any other in which the glossary has a term."""
    stored = Term.objects.order_by("language").values_list("language", flat=True).distinct()
    return list(dict.fromkeys(["ar", *stored]))


class TermFilter(admin.SimpleListFilter):
    title = parameter_name = "term"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        states = ("none", *Term.Status.values)
        return [(f"{code}-{state}", f"{code}: {state}") for code in languages() for state in states]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        language, _, state = (self.value() or "").partition("-")
        if state == "none":
            return queryset.filter(~has_term(language=language))
        return queryset.filter(has_term(language=language, status=state)) if state else queryset


class TermInline(base.SharedInline):
    model = Term
    form = TermForm
    template = admin.StackedInline.template
    fields = (
        ("language", "glossary", "status"),
        ("full", "gender"),
        ("short", "short_gender"),
        "plural",
        ("variants", "forbidden"),
    )

    def get_extra(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> int:
        return 0 if obj and obj.terms.exists() else 1

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.name == "language":
            kwargs["initial"] = "ar"
        if db_field.name == "glossary":
            return db_field.formfield(empty_label="Shared")
        return super().formfield_for_dbfield(db_field, request, **kwargs)


class NewestContexts(SharedInlineRows):
    def get_queryset(self) -> Any:
        if not hasattr(self, "_queryset"):
            self._queryset = super().get_queryset()[:CONTEXTS_SHOWN]
        return super().get_queryset()


class ContextInline(base.SharedInline):
    model = Context
    formset = NewestContexts
    fields = ("text", "waiting", "source", "author")
    readonly_fields = ("source", "author")
    ordering = ("-id",)
    verbose_name_plural = f"contexts (the newest {CONTEXTS_SHOWN})"


@admin.register(Expansion)
class ExpansionAdmin(base.RecordedAdmin):
    form = ExpansionForm
    key_path = "abbreviation__key"
    searched = search_fields = ("text", "aliases")
    search_help_text = "An abbreviation, or part of an expansion, an alias or a term."
    ordering: ClassVar[Any] = MOST_USED_FIRST
    list_display: Any = ("short", "text", "translations", "source", "state", "times_met")
    list_display_links = ("text",)
    list_filter: ClassVar[Any] = ("status", TermFilter, "glossaries", "source", "domain")
    actions = ("approve", "reject", "retire", "merge", "approve_terms", "assign")
    inlines = (TermInline, ContextInline)
    fields = (
        "short",
        "text",
        "aliases",
        "description",
        "domain",
        "glossaries",
        "shared",
        "status",
        "popularity",
        "takes_the",
        ("source", "author", "modified"),
        ("times_met", "times_used", "times_defined"),
    )
    readonly_fields = ("source", "author", "modified", "times_met", "times_used", "times_defined")
    change_form_template = "admin/expansion/expansion_form.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).prefetch_related("abbreviation", "terms__glossary")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        has_use = Glossary.objects.exists() or (obj and not obj.shared)
        return [name for name in self.fields if has_use or name not in ("glossaries", "shared")]

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        field: Any = super().formfield_for_dbfield(db_field, request, **kwargs)
        if db_field.name == "glossaries":
            # The admin's pop-up cannot add a tick box to the page.
            field.widget.can_add_related = False
        return field

    def matching(self, words: str) -> Q:
        terms = Term.objects.filter(Q(full__icontains=words) | Q(short__icontains=words))
        return super().matching(words) | Q(pk__in=terms.values("expansion"))

    @admin.display(description="abbreviation", ordering="abbreviation__key")
    def short(self, row: Expansion) -> str:
        return base.link(base.url("abbreviation_change", row.abbreviation_id), row.abbreviation)

    @admin.display(description="terms")
    def translations(self, row: Expansion) -> str:
        return render_to_string("admin/expansion/terms.html", {"expansion": row})

    @admin.display(description="status", ordering="status")
    def state(self, row: Expansion) -> str:
        return base.badge(row.status)

    def save_model(self, request: HttpRequest, obj: Expansion, form: Any, change: bool) -> None:
        short = form.cleaned_data["short"]
        self.recorder(request).watch([key(short)])
        obj.abbreviation_id = store.abbreviation_ids([short])[short]
        if not change:
            obj.author = history.name_of(request.user)
        obj.save()

    def response_add(self, request: HttpRequest, obj: Any, post_url_continue: Any = None) -> Any:
        response = super().response_add(request, obj, post_url_continue)
        from_list = request.GET.get("from") == "unknown" and "_save" in request.POST
        return redirect(base.url("unknown_changelist")) if from_list else response

    # Verdicts

    def get_urls(self) -> list[URLPattern]:
        own = [self.route("review/<slug:verb>/", require_POST(self.review)), *exchange.routes(self)]
        return [*([] if self.opts.proxy else own), *super().get_urls()]

    def review(self, request: HttpRequest, verb: str) -> HttpResponse:
        """The list's actions, for buttons on a row or on an abbreviation's page."""
        # A button names its own rows, whatever else is ticked on its page.
        row = request.POST.get("row")
        ids = row.split(",") if row else request.POST.getlist("_selected_action")
        rows = Expansion.objects.filter(pk__in=[pk for pk in ids if pk.isdecimal()])
        with self.recording(request, "Edited expansions"):
            if verb not in self.actions or not rows.exists():
                messages.warning(request, "Select an expansion first.")
            elif question := getattr(self, verb)(request, rows):
                return question  # type: ignore[no-any-return]
        back = request.POST.get("next") or request.headers.get("Referer", "")
        safe = url_has_allowed_host_and_scheme(back, {request.get_host()})
        return redirect(back if safe else base.url("expansion_changelist"))

    def _decide(self, request: HttpRequest, rows: QuerySet[Any], status: str) -> None:
        changed = review.set_status(self.recorder(request), base.selected(rows), status)
        self.report(request, f"{status.capitalize()} {base.counted(changed, 'expansion')}")

    @admin.action(description="Approve", permissions=["change"])
    def approve(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        self._decide(request, rows, Status.APPROVED)

    @admin.action(description="Reject (wrong, never to come back)", permissions=["change"])
    def reject(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        self._decide(request, rows, Status.REJECTED)

    @admin.action(description="Retire (no longer in use)", permissions=["change"])
    def retire(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        self._decide(request, rows, Status.RETIRED)

    def term_language(self, request: HttpRequest) -> str:
        """The language that the list is filtered by, if any."""
        return request.GET.get("term", "").partition("-")[0]

    @admin.action(description="Approve their terms", permissions=["change"])
    def approve_terms(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        ids = base.selected(rows)
        review.watch(self.recorder(request), ids)
        unreviewed = Term.objects.filter(status=Term.Status.UNREVIEWED)
        if language := self.term_language(request):
            unreviewed = unreviewed.filter(language=language)
        changed = sum(
            unreviewed.filter(expansion__in=batch).update(status=Term.Status.APPROVED)
            for batch in chunked(ids, BATCH)
        )
        self.report(request, f"Approved {base.counted(changed, 'term')}")

    def _ask(self, request: HttpRequest, verb: str, ids: list[int], **context: Any) -> HttpResponse:
        back = request.POST.get("next") or request.headers.get("Referer", "")
        return self.page(request, verb, verb=verb, ids=ids, next=back, **context)

    @admin.action(description="Merge…", permissions=["change"])
    def merge(self, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse | None:
        ids = base.selected(rows)
        by_key = defaultdict(list)
        for row in Expansion.objects.filter(pk__in=ids).prefetch_related("abbreviation", "terms"):
            by_key[row.abbreviation.key].append(row)
        groups = [review.best_first(group) for group in by_key.values() if len(group) > 1]
        if not groups:
            messages.warning(request, "Select two or more expansions of one abbreviation.")
            return None
        if "confirmed" not in request.POST:
            ids = [row.pk for group in groups for row in group]
            return self._ask(request, "merge", ids, title="Merge expansions", groups=groups)
        kept = {value for name, value in request.POST.items() if name.startswith("keep-")}
        merged = sum(
            review.merge(self.recorder(request), row.pk, [other.pk for other in group])
            for group in groups
            for row in group
            if str(row.pk) in kept
        )
        self.report(request, f"Merged {base.counted(merged, 'duplicate')}")
        return None

    @admin.action(description="Add to or remove from a glossary…", permissions=["change"])
    def assign(self, request: HttpRequest, rows: QuerySet[Any]) -> HttpResponse | None:
        ids = base.selected(rows)
        glossaries = Glossary.objects.all()
        glossary = glossaries.filter(name=request.POST.get("glossary")).first()
        if glossary is None:
            return self._ask(request, "assign", ids, title="Choose a glossary", options=glossaries)
        review.watch(self.recorder(request), ids)
        number = base.counted(len(ids), "expansion")
        if "remove" in request.POST:
            Membership.objects.filter(glossary=glossary, expansion__in=ids).delete()
            Term.objects.filter(glossary=glossary, expansion__in=ids).delete()
            self.report(request, f"Removed {number} from {glossary}")
        else:
            glossary.expansions.add(*ids)
            self.report(request, f"Added {number} to {glossary}")
        return None
