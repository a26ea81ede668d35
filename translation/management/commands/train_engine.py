import logging
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from translation.training import command
from translation.training.recipe import TrainingError


class Command(BaseCommand):
    help = command.HELP

    def add_arguments(self, parser: ArgumentParser) -> None:
        command.add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        logging.getLogger("translation.training").setLevel(logging.INFO)
        settings = {key: options[key] for key in ("scratch", "further", "minutes", "dev", "recipe")}
        try:
            command.train_engine(options["sources"], options["output"], **settings)
        except TrainingError as error:
            raise CommandError(error) from error
        except KeyboardInterrupt:
            raise CommandError(command.INTERRUPTED) from None
        self.stdout.write(f"The engine is in {options['output']}")
