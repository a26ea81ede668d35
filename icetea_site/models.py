"""API keys."""

import hashlib
import secrets
from typing import Self

from django.conf import settings
from django.contrib.auth.models import User
from django.db import models
from django.db.models import Case, F, Q, When
from django.utils import timezone

SHOWN_CHARACTERS = 11


def digest_of(secret: str) -> str:
    # A key has 256 random bits, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def default_rate() -> int:
    return settings.REQUESTS_A_MINUTE


class ApiKey(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_keys")
    name = models.CharField(max_length=100)
    #: Enough of the key for its owner to recognise it.
    beginning = models.CharField(max_length=SHOWN_CHARACTERS, editable=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    requests_a_minute = models.PositiveIntegerField(default=default_rate)
    revoked = models.BooleanField(default=False)
    created = models.DateTimeField(auto_now_add=True)
    #: The last minute in which it was used, and how often. Here, so that all hosts share the count.
    last_used = models.DateTimeField(null=True, editable=False)
    requests = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        verbose_name = "API key"
        ordering = ("revoked", "-created")

    def __str__(self) -> str:
        return f"{self.name} ({self.beginning}…)"

    @classmethod
    def issue(cls, user: User, name: str) -> str:
        """Returns the key itself. Only its digest is stored."""
        secret = f"icetea_{secrets.token_urlsafe(32)}"
        cls.objects.create(
            user=user, name=name, beginning=secret[:SHOWN_CHARACTERS], digest=digest_of(secret)
        )
        return secret

    @classmethod
    def find(cls, secret: str) -> Self | None:
        valid = cls.objects.filter(revoked=False, user__is_active=True).select_related("user")
        return valid.filter(digest=digest_of(secret)).first()

    def count_request(self) -> bool:
        """False when this minute's requests are used up."""
        minute = timezone.now().replace(second=0, microsecond=0)
        within_limit = ~Q(last_used=minute) | Q(requests__lt=F("requests_a_minute"))
        row = ApiKey.objects.filter(within_limit, pk=self.pk, requests_a_minute__gt=0)
        count = Case(When(last_used=minute, then=F("requests") + 1), default=1)
        return bool(row.update(last_used=minute, requests=count))
