"""The API under /api/v1/: its door, and how it reports errors."""

from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.urls import URLPattern, re_path
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError, ValidationError
from ninja.security import HttpBearer

from icetea_site.base.access import View, may_translate
from translation.api import glossary, jobs
from translation.api.access import Denied, caller
from translation.api.calls import TOO_LARGE
from translation.jobs import Owner
from translation.pipeline import admission


class Key(HttpBearer):
    def __call__(self, request: HttpRequest) -> Owner:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme and (scheme.lower() != "bearer" or not secret.strip()):
            raise Denied(401, "Send the key in this header: Authorization: Bearer KEY")
        return self.authenticate(request, secret.strip())

    def authenticate(self, request: HttpRequest, token: str) -> Owner:
        return caller(request, token)


def _by_login_or_key(view: View) -> View:
    """For the schema, which both the reference page and programs fetch."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not may_translate(request):
            try:
                Key()(request)
            except Denied as fault:
                return error(fault.status_code, fault)
        return view(request, **kwargs)

    return guarded


api = NinjaAPI(
    title="ICE-TEA",
    version="1",
    description="Expand English abbreviations in context, and translate so that they keep their "
    "meaning. On 127.0.0.1 no key is needed until the site has a second account.",
    urls_namespace="api",
    auth=Key(),
    docs=Swagger(settings={"validatorUrl": None}),
    docs_decorator=_by_login_or_key,
)
api.add_router("", glossary.router)
api.add_router("", jobs.router)


def error(status: int, message: Any) -> HttpResponse:
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "60"}}.get(status)
    return JsonResponse({"error": str(message)}, status=status, headers=headers)


def _with_its_status(request: HttpRequest, fault: Any) -> HttpResponse:
    return error(fault.status_code, fault)


def _invalid(request: HttpRequest, fault: Any) -> HttpResponse:
    first = fault.errors[0]
    return error(400, f"{first['loc'][-1]}: {first['msg']}")


api.add_exception_handler(ValidationError, _invalid)
for too_large in (RequestDataTooBig, TooManyFieldsSent):
    api.add_exception_handler(too_large, lambda request, fault: error(413, TOO_LARGE))
api.add_exception_handler(Denied, _with_its_status)
api.add_exception_handler(HttpError, _with_its_status)
api.add_exception_handler(admission.Refused, lambda request, fault: error(422, fault))
api.add_exception_handler(Http404, lambda request, fault: error(404, "There is no such job."))


@login_not_required
@csrf_exempt
def _no_such_address(request: HttpRequest) -> HttpResponse:
    return error(404, "The API has no such address. /api/v1/docs lists those that it has.")


def urls() -> tuple[list[Any], str, str]:
    """The operations check keys themselves; the reference page follows the site's login rule."""
    patterns, app, namespace = api.urls
    for pattern in patterns:
        if isinstance(pattern, URLPattern) and pattern.name not in ("openapi-view", "api-root"):
            login_not_required(pattern.callback)
    return [*patterns, re_path(".+", _no_such_address, name="no-such-address")], app, namespace
