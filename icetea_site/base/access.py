"""Who may come in, and what a browser may load."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from ipaddress import ip_address, ip_network
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from icetea_site.base import storage
from icetea_site.base.environment import is_loopback
from icetea_site.base.roles import TRANSLATE

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)

LOCAL_PROXIES = (ip_network("127.0.0.1"), ip_network("::1"))

LOGGED_OUT = "You are logged out. Log in from another tab, then try again here."

View = Callable[..., HttpResponseBase]
Handler = Callable[[HttpRequest], HttpResponse]


def is_open(request: HttpRequest) -> bool:
    """Whether this request may translate without an account: one person, on their own machine."""
    # A forwarded request comes from loopback too, but its user may be anywhere.
    forwarded = "X-Forwarded-For" in request.headers or "Forwarded" in request.headers
    local = settings.OPEN and is_loopback(request.META.get("REMOTE_ADDR", "")) and not forwarded
    return bool(local) and _has_only_the_first_admin()


def _has_only_the_first_admin() -> bool:
    """A proxy need not announce itself, so a site with several people never trusts an address."""
    return list(User.objects.values_list("is_superuser", flat=True)[:2]) in ([], [True])


def client_address(request: HttpRequest) -> str:
    """The address by which wrong passwords are counted. Only a known proxy may name another."""
    peer: str = request.META.get("REMOTE_ADDR", "")
    proxies = settings.PROXIES or (LOCAL_PROXIES if settings.PUBLIC_URL else ())
    # The proxy adds the last entry. The client can have written any before it.
    named = request.headers.get("X-Forwarded-For", "").rpartition(",")[2].strip()
    with suppress(ValueError):
        if any(ip_address(peer) in network for network in proxies):
            return str(ip_address(named))
    return peer


class LoginUnlessOpenMiddleware(LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, view: Any, *args: Any) -> Any:
        try:
            if not getattr(view, "login_required", True) or is_open(request):
                return None
            response = super().process_view(request, view, *args)
        except (InterfaceError, OperationalError) as error:
            # Django hands only a view's own errors to `StorageFaultMiddleware`.
            return storage.fault_response(request, error)
        if response is not None and "HX-Request" in request.headers:
            # A redirect would leave the page, and with it whatever the user has typed.
            return HttpResponse(LOGGED_OUT, status=403, content_type="text/plain")
        return response


def may_translate(request: HttpRequest) -> bool:
    return is_open(request) or request.user.has_perm(TRANSLATE)


def navigation(request: HttpRequest) -> dict[str, Callable[[], bool]]:
    return {"may_translate": cache(lambda: may_translate(request))}


def translators_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if may_translate(request):
            return view(request, *args, **kwargs)
        # Everybody starts at the site's address, whatever their role.
        if request.path == reverse("home") and request.method in ("GET", "HEAD"):
            return redirect("landing")
        raise PermissionDenied

    return guarded


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware
