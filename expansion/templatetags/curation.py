"""For the admin's front page."""

from typing import Any

from django import template
from django.contrib import admin

from expansion.admin.base import url
from expansion.admin.work_lists import WorkList
from expansion.models import Duplicate, LearnedContext, Proposal, TermGap, Unknown

register = template.Library()

WORK_LISTS = (Proposal, Unknown, TermGap, Duplicate, LearnedContext)


@register.simple_tag(takes_context=True)
def work_lists(context: template.Context) -> list[dict[str, Any]]:
    request = context["request"]
    return [
        {
            "name": page.opts.verbose_name_plural,
            "purpose": page.purpose,
            "url": url(f"{page.opts.model_name}_changelist"),
            "count": page.count(request),
        }
        for page in map(admin.site.get_model_admin, WORK_LISTS)
        if isinstance(page, WorkList) and page.has_view_permission(request)
    ]


@register.filter
def without_work_lists(apps: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The other lists, the glossary's first."""
    return [
        {**app, "models": [row for row in app["models"] if row["model"] not in WORK_LISTS]}
        for app in sorted(apps, key=lambda app: app["app_label"] != "expansion")
    ]
