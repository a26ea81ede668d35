"""Who is calling: the page's rule, with a key in place of a login."""

import re
from urllib.parse import urlsplit

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse

from icetea_site.base.access import Handler, is_open
from icetea_site.base.roles import TRANSLATE
from icetea_site.models import ApiKey
from translation.jobs import Owner

#: Owns the jobs of programs on this machine that give no key. No browser's cookie can be this.
LOCAL_PROGRAM = Owner(visitor="api")

_NEED_A_KEY = re.compile(r"/(translate|detect|translate_file)/?|/api/v1/.*")
_PUBLIC = re.compile(r"/(languages|frontend/settings)/?|/download_file/.*")
_PERMITTED = {
    "Access-Control-Allow-Methods": "GET, POST, PUT, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Max-Age": "3600",
}


class Denied(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status_code = status


def caller(request: HttpRequest, secret: str) -> Owner:
    """Raises `Denied`: 401 without a valid key, 403 without the role, 429 over the rate."""
    if not secret:
        if is_open(request) and not from_another_site(request):
            return LOCAL_PROGRAM
        raise Denied(401, "This needs an API key. Make one on your account page.")
    request.META["icetea.carries_a_key"] = True
    key = ApiKey.find(secret)
    if key is None:
        raise Denied(401, "This API key is wrong or revoked.")
    if not key.user.has_perm(TRANSLATE):
        raise Denied(403, "This key's owner does not have the translator's role.")
    if not key.count_request():
        raise Denied(429, f"This key's limit is {key.requests_a_minute} requests a minute.")
    # The jobs that programs made while the site needed no key are the first admin's.
    first = key.user == User.objects.filter(is_superuser=True).order_by("pk").first()
    return Owner(key.user, LOCAL_PROGRAM.visitor if first else "")


def from_another_site(request: HttpRequest) -> bool:
    """Any web page can make its reader's browser call 127.0.0.1, but the browser says so."""
    origin = request.headers.get("Origin")
    return request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") or (
        origin is not None and urlsplit(origin).netloc != request.get_host()
    )


def cross_origin(get_response: Handler) -> Handler:
    """Other sites' pages may read what a key allows them, but nothing that a cookie would."""

    def middleware(request: HttpRequest) -> HttpResponse:
        public = _PUBLIC.fullmatch(request.path)
        if not (public or _NEED_A_KEY.fullmatch(request.path)):
            return get_response(request)
        # A browser asks first, and does not show the key yet.
        asking = request.method == "OPTIONS" and "Access-Control-Request-Method" in request.headers
        response = HttpResponse(status=204, headers=_PERMITTED) if asking else get_response(request)
        if asking or public or "icetea.carries_a_key" in request.META:
            response["Access-Control-Allow-Origin"] = "*"
            response["Access-Control-Expose-Headers"] = "*"
        return response

    return middleware
