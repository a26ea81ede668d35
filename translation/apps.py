from django.apps import AppConfig
from django.db.models.signals import post_delete


class TranslationConfig(AppConfig):
    name = "translation"

    def ready(self) -> None:
        from translation import jobs, models

        # A signal, so that it also holds when a job goes with its owner or with old age.
        post_delete.connect(jobs.forget, sender=models.Job)
