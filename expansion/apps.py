from django.apps import AppConfig


class ExpansionConfig(AppConfig):
    name = "expansion"
    verbose_name = "Glossary"

    def ready(self) -> None:
        from expansion import learning, signals

        signals.text_submitted.connect(learning.learn)
        signals.text_deleted.connect(learning.forget)
