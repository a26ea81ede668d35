from django.apps import AppConfig


class AnnotationConfig(AppConfig):
    name = "expansion.annotation"
    label = "annotation"

    def ready(self) -> None:
        from expansion import signals
        from expansion.annotation import intake

        signals.text_submitted.connect(intake.job_submitted)
        signals.mention_corrected.connect(intake.job_corrected)
        signals.text_deleted.connect(intake.forget)
