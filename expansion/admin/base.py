"""What the glossary's admin pages share: the history, safe editing and quick lists."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html, format_html_join
from django.utils.http import urlencode

from expansion.admin.forms import DELETED, SharedForm, SharedInlineRows, SharedRows, typed
from expansion.core.glossary import key
from expansion.glossary import history
from expansion.models import Abbreviation, Duplicate
from icetea_site.base.roles import CURATE

MOST_AT_ONCE = 10_000
#: The text may be Arabic, so each box takes its direction from what is typed.
WIDGETS: Any = {
    models.TextField: {"widget": forms.Textarea({"rows": 3, "dir": "auto"})},
    models.CharField: {"widget": forms.TextInput({"class": "vTextField", "dir": "auto"})},
    models.ManyToManyField: {"widget": forms.CheckboxSelectMultiple},
}


class TooMany(Exception):
    pass


def url(name: str, *args: Any, **query: Any) -> str:
    address = reverse(f"admin:expansion_{name}", args=args)
    return f"{address}?{urlencode(query)}" if query else address


def link(address: str, text: Any) -> str:
    return format_html('<a href="{}">{}</a>', address, text)


def badge(status: str) -> str:
    return format_html('<span class="badge {0}">{0}</span>', status)


def buttons(pk: int, **actions: str) -> str:
    """Each runs one of the list's actions on this row alone."""
    return format_html_join(
        " ",
        '<button class="button" name="act" value="{}:{}">{}</button>',
        ((action, pk, label) for action, label in actions.items()),
    )


def selected(rows: QuerySet[Any]) -> list[int]:
    ids = list(rows.values_list("pk", flat=True)[: MOST_AT_ONCE + 1])
    if len(ids) > MOST_AT_ONCE:
        raise TooMany
    return ids


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


class QuietAdmin(admin.ModelAdmin[Any]):
    """Django's own log would keep quoting texts that their owners have deleted."""

    list_per_page = 50
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    formfield_overrides = WIDGETS
    #: A line under the list's heading.
    purpose = ""

    def log_addition(self, *args: Any, **kwargs: Any) -> Any:
        pass

    log_change = log_deletions = log_addition

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        action, _, pk = request.POST.get("act", "").partition(":")
        if pk.isdecimal():
            request.POST = QueryDict(urlencode({"action": action, "_selected_action": pk}))
        title = str(self.opts.verbose_name_plural).capitalize()
        return super().changelist_view(request, {"title": title, "purpose": self.purpose})

    def route(self, pattern: str, view: Callable[..., HttpResponse]) -> URLPattern:
        """A page for curators, named after its view."""

        def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            if not request.user.has_perm(CURATE):
                raise PermissionDenied
            return view(request, **kwargs)

        name = f"expansion_{self.opts.model_name}_{view.__name__}"
        return path(pattern, self.admin_site.admin_view(guarded), name=name)

    def page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        context = {**self.admin_site.each_context(request), "opts": self.opts, **context}
        return TemplateResponse(request, f"admin/expansion/{template}.html", context)


class RecordedAdmin(QuietAdmin):
    """Whatever one request writes is one change in the history."""

    form = SharedForm
    #: For a row that is edited in the list.
    row_form: type[SharedForm] = SharedForm
    #: The way from a row to its abbreviation's key, and the fields that a search reads.
    key_path = ""
    searched: tuple[str, ...] = ()

    def watch(self, recorder: history.Recorder, rows: QuerySet[Any]) -> None:
        recorder.watch(rows.values_list(self.key_path, flat=True))

    def recorder(self, request: HttpRequest, summary: str = "") -> history.Recorder:
        recorder: history.Recorder = request.META["icetea.recorder"]
        recorder.change.summary = summary or recorder.change.summary
        return recorder

    def report(self, request: HttpRequest, summary: str) -> None:
        self.recorder(request, summary)
        self.message_user(request, f"{summary}.", messages.SUCCESS)

    def message_user(
        self, request: HttpRequest, message: Any, level: Any = messages.INFO, *args: Any, **kw: Any
    ) -> None:
        """Hold a success message back until the change is stored, so that it can link to Undo."""
        if level == messages.SUCCESS and "icetea.recorder" in request.META:
            request.META["icetea.success"] = message
        else:
            super().message_user(request, message, level, *args, **kw)

    @contextmanager
    def recording(
        self, request: HttpRequest, summary: str, ids: Iterable[str | None] = ()
    ) -> Iterator[None]:
        if request.method != "POST":
            yield
            return
        with history.recording(request.user, summary) as recorder:
            request.META["icetea.recorder"] = recorder
            # Before the rows are read, so that nobody can write between reading and saving.
            known = [pk for pk in ids if pk and pk.isdecimal()]
            self.watch(recorder, self.model._default_manager.filter(pk__in=known))
            yield
        if message := request.META.get("icetea.success"):
            pk = recorder.change.pk
            undo = link(url("change_change", pk), "Review or undo") if pk else ""
            messages.success(request, format_html("{} {}", message, undo))

    def _noun(self) -> str:
        noun = str(self.opts.verbose_name)
        return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"

    def changeform_view(
        self, request: HttpRequest, object_id: Any = None, *args: Any, **kw: Any
    ) -> Any:
        summary = f"{'Edited' if object_id else 'Added'} {self._noun()}"
        with self.recording(request, summary, [object_id]):
            if object_id and request.POST and self.get_object(request, object_id) is None:
                return self._deleted_meanwhile(request)
            return super().changeform_view(request, object_id, *args, **kw)

    def _deleted_meanwhile(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        messages.error(request, DELETED.format(values=typed(request.POST) or "nothing new"))
        return redirect(url("change_changelist"))

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        with self.recording(request, f"Deleted {self._noun()}", [object_id]):
            return super().delete_view(request, object_id, extra_context)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        edited = (request.POST.get(n) for n in request.POST if re.fullmatch(r"form-\d+-id", n))
        summary = f"Edited {self.opts.verbose_name_plural}"
        try:
            with self.recording(request, summary, edited if "_save" in request.POST else ()):
                response = super().changelist_view(request)
        except TooMany:
            messages.error(request, f"Select at most {MOST_AT_ONCE:,} at once. Nothing changed.")
            return redirect(request.get_full_path())
        shown = (getattr(response, "context_data", None) or {}).get("cl")
        if shown and shown.formset and shown.formset.is_bound:
            # The page may hold other rows by now than those that the refused forms belong to.
            shown.result_list = shown.formset.get_queryset()
        return response

    def save_formset(self, request: HttpRequest, form: Any, formset: Any, change: bool) -> None:
        for new in formset.extra_forms:
            new.instance.author = history.name_of(request.user)
        super().save_formset(request, form, formset, change)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        if isinstance(objs, QuerySet):
            selected(objs)
        listed, counts, lacking, protected = super().get_deleted_objects(objs, request)
        # Suggestions go with their expansions, though nobody may delete one by itself.
        return listed, counts, lacking - {Duplicate._meta.verbose_name}, protected

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        self.watch(self.recorder(request, f"Deleted {self.opts.verbose_name_plural}"), queryset)
        super().delete_queryset(request, queryset)

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        row = self.get_object(request, object_id)
        found = self.model._default_manager.filter(pk=row.pk if row else None)
        short = found.values_list(self.key_path, flat=True).first() if self.key_path else None
        return redirect(url("change_changelist", q=short or ""))

    def get_changelist_form(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_form(request, form=self.row_form, **kwargs)

    def get_changelist_formset(self, request: HttpRequest, **kwargs: Any) -> Any:
        return super().get_changelist_formset(request, formset=SharedRows, **kwargs)

    def get_search_fields(self, request: HttpRequest) -> tuple[str, ...]:
        return self.searched

    def matching(self, words: str) -> Q:
        return Q.create([(f"{name}__icontains", words) for name in self.searched], Q.OR)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        """An abbreviation finds its own rows. Anything else is sought within the wording."""
        if not (words := " ".join(search_term.split())):
            return queryset, False
        if not self.key_path:
            return queryset.filter(self.matching(words)), False
        as_key = Abbreviation.objects.filter(key=key(words))
        own = queryset.filter(**{self.key_path: key(words)})
        if words[1:] != words[1:].lower() and as_key.exists():
            return own, False
        # Two queries, because one that joined both conditions by OR could use no index.
        ids = list(own.values_list("pk", flat=True)[:MOST_AT_ONCE])
        return queryset.filter(self.matching(words) | Q(pk__in=ids)), False


class SharedInline(admin.options.InlineModelAdmin[Any, Any]):
    form = SharedForm
    formset = SharedInlineRows
    formfield_overrides = WIDGETS
    template = admin.TabularInline.template
    extra = 0
