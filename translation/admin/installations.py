"""Installing a model from the admin, and watching that."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path

from expansion.admin.base import QuietAdmin
from icetea_site.base.roles import INSTALL
from icetea_site.base.tasks import queue
from translation.core.engines.base import EngineError
from translation.engines import background, installing
from translation.models import Installation


class InstallationForm(forms.ModelForm[Installation]):
    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        try:
            if "source" in data:
                installing.candidates(data["source"])
            if data.get("name"):
                installing.row_named(data["name"])
        except EngineError as error:
            raise forms.ValidationError(str(error)) from error
        return data


@admin.register(Installation)
class InstallationAdmin(QuietAdmin):
    purpose = "Models that run on this machine. An installation goes on if you leave this page."
    form = InstallationForm
    fields = ("source", "name")
    list_display = ("source", "state", "created")
    list_display_links = None
    actions = ("cancel",)
    change_list_template = "admin/expansion/change_list.html"

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(INSTALL)

    has_view_permission = has_add_permission

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_delete_permission = has_change_permission

    @admin.display(description="progress")
    def state(self, row: Installation) -> str:
        return render_to_string("admin/translation/installation.html", {"task": row})

    @admin.action(description="Cancel", permissions=["add"])
    def cancel(self, request: HttpRequest, rows: QuerySet[Installation]) -> None:
        queue.cancel(rows)

    def save_model(self, request: HttpRequest, obj: Installation, form: Any, change: bool) -> None:
        background.start(obj.source, obj.name)

    def response_add(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("admin:translation_installation_changelist")

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context |= {"title": "Install a model", "show_save_and_continue": False}
        context["show_save_and_add_another"] = False
        return super().render_change_form(request, context, *args, **kwargs)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.progress)
        own = path("<uuid:pk>/progress/", view, name="translation_installation_progress")
        return [own, *super().get_urls()]

    def progress(self, request: HttpRequest, pk: Any) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return HttpResponse(self.state(get_object_or_404(Installation, pk=pk)))
