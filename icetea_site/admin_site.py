"""Django's admin, open to curators and administrators by their role alone."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.apps import AdminConfig
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.decorators import method_decorator


def may_use_admin(user: Any) -> bool:
    from icetea_site.base.roles import CURATE

    return bool(user.is_active and (user.is_staff or user.has_perm(CURATE)))


class AdminSite(admin.AdminSite):
    site_header = site_title = "ICE-TEA"
    index_title = "Glossary and site"

    def has_permission(self, request: HttpRequest) -> bool:
        return may_use_admin(request.user)

    @method_decorator(login_not_required)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """The site has one login page."""
        from django.contrib.auth.views import redirect_to_login

        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise PermissionDenied
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))


class Config(AdminConfig):
    default_site = "icetea_site.admin_site.AdminSite"
