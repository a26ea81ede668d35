"""Who may come in, and what a browser may load."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from icetea_site.base.environment import is_loopback
from icetea_site.base.roles import TRANSLATE

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)

LOGGED_OUT = "You are logged out. Log in from another tab, then try again here."

View = Callable[..., HttpResponseBase]
Handler = Callable[[HttpRequest], HttpResponse]


def is_open(request: HttpRequest) -> bool:
    """Whether this request may translate without an account."""
    # A forwarded request comes from loopback too, but its user may be anywhere.
    forwarded = "X-Forwarded-For" in request.headers or "Forwarded" in request.headers
    return settings.OPEN and is_loopback(request.META.get("REMOTE_ADDR", "")) and not forwarded


class LoginUnlessOpenMiddleware(LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = None if is_open(request) else super().process_view(request, *args, **kwargs)
        if response is not None and "HX-Request" in request.headers:
            # A redirect would leave the page, and with it whatever the user has typed.
            return HttpResponse(LOGGED_OUT, status=403, content_type="text/plain")
        return response


def may_translate(request: HttpRequest) -> bool:
    return is_open(request) or request.user.has_perm(TRANSLATE)


def navigation(request: HttpRequest) -> dict[str, Callable[[], bool]]:
    return {"may_translate": lambda: may_translate(request)}


def translators_only(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not may_translate(request):
            raise PermissionDenied
        return view(request, *args, **kwargs)

    return guarded


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return middleware
