from django.apps import AppConfig


class AnnotationConfig(AppConfig):
    name = "expansion.annotation"
    label = "annotation"

    def ready(self) -> None:
        from expansion.annotation import intake, models, sharing, uploads
        from expansion.glossary import signals
        from icetea_site.base.tasks.base import WORK

        WORK[models.Upload] = uploads.read
        signals.text_submitted.connect(intake.job_submitted)
        signals.mention_corrected.connect(intake.job_corrected)
        signals.text_withdrawn.connect(sharing.forget)
