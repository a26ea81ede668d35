"""The four roles, as Django groups, and the permissions that each has."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.models import Q

TRANSLATE = "translation.add_job"
ANNOTATE = "annotation.annotate"
ADJUDICATE = "annotation.adjudicate"
ADMINISTER = "auth.change_user"
INSTALL = "translation.add_configuredengine"
CURATE = "expansion.change_expansion"


def _named(permission: str) -> Q:
    app, codename = permission.split(".")
    return Q(content_type__app_label=app, codename=codename)


ROLES = {
    "translator": _named(TRANSLATE),
    "annotator": _named(ANNOTATE),
    "curator": _named(TRANSLATE)
    | Q(content_type__app_label__in=("expansion", "annotation"))
    | Q(
        content_type__app_label="translation",
        content_type__model__in=("evaluation", "memory", "preferences"),
    ),
    "administrator": Q(),
}


def create_groups(using: str, **kwargs: Any) -> None:
    """After every migration, so that a new table's permissions reach their roles."""
    for app in apps.get_app_configs():
        create_permissions(app, verbosity=0, using=using)
    for name, granted in ROLES.items():
        group, _ = Group.objects.using(using).get_or_create(name=name)
        group.permissions.add(*Permission.objects.using(using).filter(granted))
