from django.apps import AppConfig


class ExpansionConfig(AppConfig):
    name = "expansion"
    verbose_name = "Glossary"

    def ready(self) -> None:
        from expansion.glossary import chores, corpora, learning, signals
        from expansion.models import Chore, Corpus
        from icetea_site.base.tasks.base import WORK

        WORK[Corpus] = corpora.mine
        WORK[Chore] = chores.do
        signals.text_submitted.connect(learning.learn)
