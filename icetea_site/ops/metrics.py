"""Figures for Prometheus. They come from the database, so any web process speaks for the site."""

from collections.abc import Iterator

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from expansion.models import Expansion
from icetea_site.base.access import is_open
from icetea_site.base.roles import ADMINISTER
from icetea_site.base.tasks.base import WORK, Task
from icetea_site.base.tasks.sweeper import waiting
from icetea_site.models import ApiKey
from icetea_site.ops.health import count_workers
from translation.models import Job, Sentence


class Site(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        tasks = GaugeMetricFamily("icetea_tasks", "Stored tasks.", labels=["kind", "status"])
        for kind in WORK:
            counts = dict(
                kind._default_manager.order_by().values_list("status").annotate(Count("pk"))
            )
            for status in Task.Status.values:
                tasks.add_metric([kind._meta.label_lower, status], counts.get(status, 0))
        yield tasks
        now = timezone.now()
        oldest = min((task.created for task in waiting()), default=now)
        untranslated = Sentence.objects.filter(part__status__in=Task.ACTIVE, translated=None)
        gauges = [
            ("jobs", "Stored jobs.", Job.objects.count()),
            ("waiting_sentences", "Sentences still to translate.", untranslated.count()),
            (
                "oldest_task_seconds",
                "Age of the oldest queued task.",
                (now - oldest).total_seconds(),
            ),
            ("expansions", "Expansions in the glossary.", Expansion.objects.count()),
        ]
        if settings.REDIS_URL:
            gauges.append(("workers", "Workers that Redis knows.", count_workers() or 0))
        for name, meaning, value in gauges:
            yield GaugeMetricFamily(f"icetea_{name}", meaning, value)


@login_not_required
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    key = ApiKey.find(request.headers.get("Authorization", "").removeprefix("Bearer "))
    if not (is_open(request) or (key.user if key else request.user).has_perm(ADMINISTER)):
        message = "This needs an administrator's key: Authorization: Bearer KEY"
        return HttpResponse(message, status=403, content_type="text/plain")
    return HttpResponse(generate_latest(Site()), content_type=CONTENT_TYPE_LATEST)
