from django.apps import AppConfig


class ExpansionConfig(AppConfig):
    name = "expansion"
    verbose_name = "Glossary"

    def ready(self) -> None:
        from expansion.glossary import corpora, learning, signals
        from expansion.models import Corpus
        from icetea_site.base.tasks.base import WORK

        WORK[Corpus] = corpora.mine
        signals.text_submitted.connect(learning.learn)
