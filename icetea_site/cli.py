"""The `icetea` command: Django's command line, on a home that is ready for use."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands
from django.db import DatabaseError

from icetea_site.base import storage

#: These need no database, or must find it as it is.
NO_SET_UP = {
    "build_names_model",
    "build_starter",
    "check",
    "doctor",
    "estimate_lm",
    "fit_ranker",
    "makemigrations",
    "migrate",
    "restore",
    "showmigrations",
    "test",
    "train_engine",
}
HELP = {"-h", "--help", "--version"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "icetea_site.settings")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in HELP):
        arguments.insert(0, "serve")
    try:
        django.setup()
        if arguments[0] in get_commands().keys() - NO_SET_UP and not HELP.intersection(arguments):
            from icetea_site.ops.setup import prepare_home

            prepare_home()
        execute_from_command_line(["icetea", *arguments])
    except ImproperlyConfigured as error:
        sys.exit(f"ICE-TEA cannot start: {error}")
    except (DatabaseError, OSError) as error:
        if not (reason := storage.explain(error)):
            raise
        sys.exit(f"{reason} `doctor` says more. ({str(error).strip()})")
    except KeyboardInterrupt:
        sys.exit(130)
