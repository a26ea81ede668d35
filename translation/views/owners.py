"""Whose jobs a request may see."""

import secrets
from uuid import UUID

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from translation.jobs import Owner
from translation.jobs.editing import Reviser
from translation.models import Job

#: Not the session, which logging out ends: a history made without an account should outlive that.
COOKIE = "icetea_visitor"
COOKIE_SECONDS = 400 * 24 * 3600


def owner_of(request: HttpRequest) -> Owner:
    user = request.user if isinstance(request.user, User) else None
    return Owner(user, request.get_signed_cookie(COOKIE, "") or "")


def new_or_known_owner(request: HttpRequest) -> Owner:
    owner = owner_of(request)
    return owner if owner.user or owner.visitor else Owner(visitor=secrets.token_urlsafe(32))


def remember(owner: Owner, response: HttpResponse) -> HttpResponse:
    if owner.visitor:
        response.set_signed_cookie(
            COOKIE,
            owner.visitor,
            max_age=COOKIE_SECONDS,
            httponly=True,
            samesite="Lax",
            secure=settings.SESSION_COOKIE_SECURE,
        )
    return response


def own_job(request: HttpRequest, pk: UUID) -> Job:
    """Somebody else's job is answered exactly like one that does not exist."""
    return get_object_or_404(owner_of(request).jobs(), pk=pk)


def readable_job(request: HttpRequest, pk: UUID) -> Job:
    return get_object_or_404(owner_of(request).readable(), pk=pk)


def revisable_job(request: HttpRequest, pk: UUID) -> Job:
    return get_object_or_404(owner_of(request).revisable(), pk=pk)


def reviser_of(request: HttpRequest) -> Reviser:
    seen = request.POST.get("seen", "")[:9]
    window = request.POST.get("window", "").replace("\0", "")[:40]
    return Reviser(request.user.get_username(), window, int(seen) if seen.isdecimal() else None)
