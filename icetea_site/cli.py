"""The `icetea` command: Django's command line, on a home that is ready for use."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands
from django.db import DatabaseError

from icetea_site.base import environment, storage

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
#: These are about an existing site. In a shell that lacks the service's environment they would
#: otherwise make an empty site, and report success about that.
NEED_A_SITE = {
    "axes_reset",
    "axes_reset_ip",
    "axes_reset_username",
    "backup",
    "changepassword",
    "clearsessions",
    "create_key",
    "dbshell",
    "doctor",
    "dumpdata",
    "export_annotations",
    "export_glossary",
    "showmigrations",
}
NO_SITE = (
    "There is no ICE-TEA site in {}, so nothing was done. Set ICETEA_HOME and DATABASE_URL as "
    "they are set for the running site. To make a new site, start it with `serve`."
)
HELP = {"-h", "--help", "--version"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "icetea_site.settings")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in HELP):
        arguments.insert(0, "serve")
    wants_help = HELP.intersection(arguments)
    try:
        if arguments[0] in NEED_A_SITE and not wants_help and not environment.site_exists():
            sys.exit(NO_SITE.format(environment.site_location()))
        django.setup()
        if arguments[0] in get_commands().keys() - NO_SET_UP and not wants_help:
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
