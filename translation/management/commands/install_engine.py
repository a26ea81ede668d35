from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from translation.core.engines.base import EngineError
from translation.engines import installing, registry


class Command(BaseCommand):
    help = "Install an Opus-MT, T5, M2M-100 or NLLB model, or an engine made by train_engine."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "source",
            help="a hub name, a folder, or only a language such as ar or fr, "
            "whose recommended model then becomes its default",
        )
        parser.add_argument("--name", default="", help="what to call it (default: as its source)")

    def handle(self, *args: Any, source: str, name: str, **options: Any) -> None:
        try:
            row = installing.install(source, name, lambda step: self.stderr.write(step, str))
        except EngineError as error:
            raise CommandError(error) from error
        except KeyboardInterrupt:
            raise CommandError(
                "Interrupted, and no engine was changed. Run the same command again: "
                "the files that were downloaded whole are kept."
            ) from None
        defaults = {offer.language: offer.name for offer in reversed(registry.offers())}
        own = [code for code in row.languages if defaults[code] == row.name]
        self.stdout.write(f"Installed {row.name}, for: {', '.join(row.languages)}.")
        self.stdout.write(
            f"It is the default for: {', '.join(own)}."
            if own
            else f"Choose it on the page or with --engine {row.name}; the admin sets the default."
        )
