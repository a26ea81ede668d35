from django.apps import AppConfig
from django.db.models.signals import post_delete


class TranslationConfig(AppConfig):
    name = "translation"

    def ready(self) -> None:
        from icetea_site.base.tasks.base import WORK
        from translation import jobs, models
        from translation.evaluation import evaluating
        from translation.jobs import running

        WORK[models.Part] = running.do
        WORK[models.Evaluation] = evaluating.work
        # A signal, so that it also holds when a job goes with its owner or with old age.
        post_delete.connect(jobs.forget, sender=models.Job)
