"""Whether the site can do its work right now."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from redis import RedisError

from expansion.glossary import seeding
from icetea_site.base.tasks.queue import messages
from icetea_site.base.tasks.worker import count_alive


def database_is_ready() -> bool:
    try:
        return seeding.loaded_version() is not None
    except DatabaseError:
        return False


def count_workers() -> int | None:
    """None when Redis does not answer."""
    try:
        return count_alive(messages().connection)
    except RedisError:
        return None


@login_not_required
@never_cache
def health(request: HttpRequest) -> JsonResponse:
    checks = {"database": database_is_ready()}
    if settings.REDIS_URL:
        workers = count_workers()
        checks.update(redis=workers is not None, worker=bool(workers))
    ready = all(checks.values())
    return JsonResponse({"ready": ready, **checks}, status=200 if ready else 503)
