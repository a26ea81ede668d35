from django.apps import AppConfig
from django.db.models.signals import post_delete, pre_delete


class TranslationConfig(AppConfig):
    name = "translation"

    def ready(self) -> None:
        from expansion.glossary import signals
        from icetea_site.base.tasks.base import WORK
        from translation import models
        from translation.engines import background
        from translation.evaluation import evaluating
        from translation.jobs import running, sharing
        from translation.memory import index

        WORK[models.Part] = running.do
        WORK[models.Installation] = background.do
        WORK[models.Evaluation] = evaluating.work
        # A signal, so that it also holds when a job goes with its owner or with old age.
        pre_delete.connect(sharing.outlive, sender=models.Job)
        post_delete.connect(index.drop, sender=models.Memory)
        signals.text_withdrawn.connect(sharing.forget)
