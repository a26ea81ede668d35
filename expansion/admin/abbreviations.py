"""The list of abbreviations, and the page that shows all that is known about one."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Count, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern
from django.utils.text import Truncator
from django.views.decorators.http import require_POST

from expansion.admin import base
from expansion.admin.forms import ExpansionRowForm
from expansion.core.glossary import key
from expansion.glossary import duplicates, expanding, review
from expansion.models import Abbreviation, Context, Expansion

CONTEXTS_SHOWN = 5
LONGEST_TRIAL = 5_000


class ExpansionInline(base.SharedInline):
    model = Expansion
    form = ExpansionRowForm
    fields = ("text", "domain", "popularity", "status")
    ordering = ("-popularity", "-times_used", "id")
    verbose_name_plural = "wording, domain, popularity and status of each expansion"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).select_related("abbreviation")

    def get_extra(self, request: HttpRequest, obj: Any = None, **kwargs: Any) -> int:
        return 0 if obj else 1


@admin.register(Abbreviation)
class AbbreviationAdmin(base.RecordedAdmin):
    key_path = "key"
    searched = ("text",)
    search_help_text = "An abbreviation, or part of one or of an expansion."
    list_display = ("text", "meanings")
    inlines = (ExpansionInline,)
    change_form_template = "admin/expansion/abbreviation_form.html"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        live = Expansion.objects.filter(status__in=Expansion.LIVE)
        live = live.order_by("-popularity", "-times_used").only("text", "abbreviation")
        return super().get_queryset(request).prefetch_related(Prefetch("expansions", live, "live"))

    def matching(self, words: str) -> Q:
        expansions = Expansion.objects.filter(text__icontains=words)
        return super().matching(words) | Q(pk__in=expansions.values("abbreviation"))

    @admin.display(description="expansions")
    def meanings(self, row: Any) -> str:
        return Truncator(" · ".join(expansion.text for expansion in row.live)).chars(200)

    def save_model(self, request: HttpRequest, obj: Abbreviation, form: Any, change: bool) -> None:
        self.recorder(request).watch([key(obj.text)])
        obj.save()

    def response_change(self, request: HttpRequest, obj: Abbreviation) -> HttpResponse:
        """Stay on the page, which is where the work is done."""
        self.message_user(request, f"Saved {obj}.", messages.SUCCESS)
        return redirect(request.get_full_path())

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kw: Any) -> Any:
        if abbreviation := context["original"]:
            newest = Context.objects.order_by("-id")[:CONTEXTS_SHOWN]
            expansions = (
                Expansion.objects.filter(abbreviation__key=abbreviation.key)
                .annotate(context_count=Count("contexts"))
                .prefetch_related(
                    "abbreviation",
                    "terms__glossary",
                    "glossaries",
                    Prefetch("contexts", newest, "newest"),
                )
            )
            pairs = duplicates.open_suggestions().filter(first__abbreviation__key=abbreviation.key)
            context.update(
                title=abbreviation.text,
                subtitle=None,
                show_save_and_continue=False,
                show_save_and_add_another=False,
                expansions=review.best_first(list(expansions)),
                duplicates=pairs.select_related("first", "second"),
                glossaries=expanding.glossary_names(),
                longest_trial=LONGEST_TRIAL,
            )
        return super().render_change_form(request, context, *args, **kw)

    def get_urls(self) -> list[URLPattern]:
        return [self.route("<int:pk>/try/", require_POST(self.trial)), *super().get_urls()]

    def trial(self, request: HttpRequest, pk: int) -> HttpResponse:
        """How the live ranker orders this abbreviation's expansions in a sentence."""
        abbreviation = get_object_or_404(Abbreviation, pk=pk)
        text = request.POST.get("sentence", "")
        context: dict[str, Any] = {"abbreviation": abbreviation}
        if len(text) > LONGEST_TRIAL:
            context["problem"] = f"Try at most {LONGEST_TRIAL:,} characters."
        else:
            analysis = expanding.expand(text, [*filter(None, request.POST.getlist("prefer"))])
            own = (r for r in analysis.readings if key(r.mention.abbreviation) == abbreviation.key)
            context.update(reading=next(own, None), notices=analysis.notices)
        return render(request, "admin/expansion/ranking.html", context)
