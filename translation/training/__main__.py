"""The training command without Django, for a machine that has only torch and the engine."""

import logging
from argparse import ArgumentParser

from translation.training.command import HELP, INTERRUPTED, add_arguments, train_engine
from translation.training.recipe import TrainingError

if __name__ == "__main__":
    parser = ArgumentParser("python -m translation.training", description=HELP)
    add_arguments(parser)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%X")
    try:
        train_engine(**vars(parser.parse_args()))
    except TrainingError as error:
        parser.exit(1, f"{error}\n")
    except KeyboardInterrupt:
        parser.exit(1, f"{INTERRUPTED}\n")
