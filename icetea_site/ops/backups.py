"""A backup: a zip of every table as JSON Lines, and of the files that users made.

It names the migrations that its tables had. Restoring builds those very tables, fills them, and
migrates on, so a backup opens in any later release and on either database.
"""

import base64
import json
import sqlite3
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from more_itertools import chunked

FORMAT = 1
MANIFEST = "manifest.json"
#: Under the home. All else there is rebuilt, or fetched by name.
OWN_FILES = ("documents.sqlite3", "lm/*.arpa")
#: Logins and lock-outs, which would be stale, and of use to a thief.
FLEETING_APPS = ("sessions", "axes")

Table = type[models.Model]
Migrations = list[tuple[str, str]]


class BackupError(Exception):
    pass


def _tables(migrations: Migrations) -> list[Table]:
    state = MigrationExecutor(connection).loader.project_state(migrations)
    found = state.apps.get_models(include_auto_created=True)
    return [table for table in found if table._meta.managed and not table._meta.proxy]


def _latest() -> Migrations:
    return sorted(MigrationExecutor(connection).loader.graph.leaf_nodes())


def _applied() -> Migrations:
    return sorted(MigrationExecutor(connection).loader.applied_migrations)


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment's view of all tables. `atomic` would stop every writer on SQLite."""
    isolation = " ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{isolation}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _encode(value: Any) -> str:
    """What each field's `to_python` reads back."""
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _decode(field: "models.Field[Any, Any]", row: dict[str, Any]) -> Any:
    value = field.to_python(row[field.attname]) if field.attname in row else field.get_default()
    # Otherwise a JSON column would get JSON's null in place of the database's.
    return None if value is None else field.get_db_prep_save(value, connection)


def write(path: Path) -> None:
    migrations = _applied()
    tables = [t for t in _tables(migrations) if t._meta.app_label not in FLEETING_APPS]
    # Beside the target, so that a failed run leaves an earlier backup of that name whole.
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        partial = Path(folder, "backup.zip")
        partial.touch(mode=0o600)
        with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "migrations": migrations}))
            with _snapshot():
                for table in tables:
                    _write_table(archive, table)
            for file in (f for pattern in OWN_FILES for f in settings.HOME.glob(pattern)):
                if not file.name.startswith("bundled-"):
                    name = f"home/{file.relative_to(settings.HOME)}"
                    archive.write(_steady(file, Path(folder)), name)
        partial.replace(path)


def _write_table(archive: zipfile.ZipFile, table: Table) -> None:
    # A field that is kept out of exports, as an engine's key is, stays out of backups too.
    fields: list[Any] = list(table._meta.local_concrete_fields)
    names = [f.attname for f in fields if f.serialize or f.primary_key]
    rows = table._base_manager.order_by("pk").values(*names).iterator(chunk_size=100)
    with archive.open(f"tables/{table._meta.db_table}.jsonl", "w", force_zip64=True) as file:
        for row in rows:
            file.write(json.dumps(row, default=_encode).encode() + b"\n")


def _steady(file: Path, folder: Path) -> Path:
    if file.suffix != ".sqlite3":
        return file
    with closing(sqlite3.connect(file)) as live:
        live.execute("VACUUM INTO ?", [str(folder / file.name)])
    return folder / file.name


def restore(path: Path, *, replace: bool) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            if archive.testzip():
                raise zipfile.BadZipFile
            manifest = json.loads(archive.read(MANIFEST))
            migrations = [(app, name) for app, name in manifest["migrations"]]
            _prepare_tables(manifest["format"], migrations, replace=replace)
            _fill(archive, _tables(migrations))
            _restore_files(archive)
    except (zipfile.BadZipFile, KeyError) as error:
        raise BackupError(f"{path} is damaged, or is not a backup of ICE-TEA.") from error
    call_command("migrate", verbosity=0, skip_checks=True)


def _prepare_tables(version: int, migrations: Migrations, *, replace: bool) -> None:
    executor = MigrationExecutor(connection)
    if version > FORMAT or not set(migrations) <= executor.loader.graph.nodes.keys():
        raise BackupError("A later release of ICE-TEA made this backup. Upgrade first.")
    applied = set(_applied())
    if not applied <= set(migrations):
        raise BackupError(
            "An earlier release made this backup, so it needs an empty database: "
            "use a new ICETEA_HOME or DATABASE_URL."
        )
    if applied and not replace:
        raise BackupError("This database is in use. Add --replace to lose all that it holds.")
    wanted = executor.migration_plan(_latest())
    executor.migrate(
        _latest(), plan=[s for s in wanted if (s[0].app_label, s[0].name) in migrations]
    )


@transaction.atomic
def _fill(archive: zipfile.ZipFile, tables: list[Table]) -> None:
    """Plain SQL, since saving a model would stamp it with today's date and send signals."""
    quote, stored = connection.ops.quote_name, set(archive.namelist())
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"DELETE FROM {quote(table._meta.db_table)}")
        for table in tables:
            if (name := f"tables/{table._meta.db_table}.jsonl") not in stored:
                continue
            fields = table._meta.local_concrete_fields
            statement = (
                f"INSERT INTO {quote(table._meta.db_table)} "
                f"({', '.join(quote(str(field.column)) for field in fields)}) "
                f"VALUES ({', '.join(['%s'] * len(fields))})"
            )
            with archive.open(name) as file:
                for rows in chunked(map(json.loads, file), 100):
                    values = [[_decode(field, row) for field in fields] for row in rows]
                    cursor.executemany(statement, values)
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)


def _restore_files(archive: zipfile.ZipFile) -> None:
    for member in archive.infolist():
        name = Path(member.filename)
        if name.parts[0] == "home" and any(name.match(f"home/{own}") for own in OWN_FILES):
            member.filename = str(name.relative_to("home"))
            archive.extract(member, settings.HOME)
