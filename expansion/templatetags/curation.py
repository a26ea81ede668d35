"""The admin's menu and front page."""

from collections.abc import Iterable
from typing import Any

from django import template
from django.contrib import admin

from expansion import models
from expansion.admin.base import url
from expansion.admin.work_lists import WorkList
from icetea_site.base.roles import CURATE

register = template.Library()

WORK_LISTS = (
    models.Proposal,
    models.TermProposal,
    models.Unknown,
    models.TermGap,
    models.Duplicate,
    models.LearnedContext,
)
SECTIONS = {
    "Work lists": WORK_LISTS,
    "Glossary": (
        models.Abbreviation,
        models.Expansion,
        models.Term,
        models.PlainTerm,
        models.Context,
        models.Glossary,
        models.Change,
    ),
    "Sources": (models.Chore, models.Corpus, models.Learning),
}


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


@register.simple_tag(takes_context=True)
def menu(context: template.Context) -> list[dict[str, Any]]:
    """The lists that this user may open: the glossary's by purpose, then the other apps'."""
    request, apps = context["request"], context.get("available_apps") or ()
    pages = {page["model"]: page for app in apps for page in app["models"] if page["admin_url"]}
    sections = {name: [pages.pop(m) for m in own if m in pages] for name, own in SECTIONS.items()}
    if request.user.has_perm(CURATE):
        sections["Sources"][:0] = [
            {"name": "Import", "admin_url": url("expansion_upload")},
            {"name": "Export", "admin_url": url("expansion_export")},
        ]
    for app in apps:
        sections.setdefault(app["name"], []).extend(p for p in app["models"] if p["model"] in pages)
    addresses = (page["admin_url"] for own in sections.values() for page in own)
    here = max(filter(request.path.startswith, addresses), key=len, default="")
    return [{"name": name, "pages": own, "here": here} for name, own in sections.items() if own]


@register.filter
def chosen(choices: Iterable[dict[str, Any]]) -> str:
    """What a list's filter is set to, or nothing while it lets all rows through."""
    return next((str(c["display"]) for c in choices if c["selected"] and c["display"] != "All"), "")
