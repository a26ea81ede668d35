from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from translation.core.engines.base import EngineError
from translation.engines import installing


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
        said = set()

        def progress(stage: str, percent: int | None) -> None:
            line = f"  {percent // 10 * 10}%" if percent else stage
            if (stage, line) not in said:
                said.add((stage, line))
                self.stderr.write(line, str)

        try:
            row = installing.install(source, name, progress)
        except EngineError as error:
            raise CommandError(error) from error
        except KeyboardInterrupt:
            raise CommandError(
                "Interrupted, and no engine was changed. Run the same command again: "
                "the files that were downloaded whole are kept."
            ) from None
        self.stdout.write("\n".join(installing.summary(row)))
