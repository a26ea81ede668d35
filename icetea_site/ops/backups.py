"""A backup: a zip of every table as JSON Lines, and of the files that users made.

It names the migrations that its tables had. Restoring builds those very tables, fills them, and
migrates on, so a backup opens in any later release and on either database.
"""

import base64
import json
import os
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
from django.db import IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from more_itertools import chunked

from icetea_site.base.environment import store_secret_key

FORMAT = 1
MANIFEST = "manifest.json"
#: It signs the cookie by which people without an account find their history.
SECRET_KEY = "secret_key"
#: Under the home. All else there is rebuilt, or fetched by name.
OWN_FILES = ("documents.sqlite3", "lm/*.arpa")
#: Logins and lock-outs are left out: they would be stale, and of use to a thief.
FLEETING_APPS = ("sessions", "axes")
#: Engines' files are large, and are fetched again by name.
NOT_KEPT = ("translation.EnginePiece", "translation.Installation")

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
    tables = [table for table in tables if table._meta.label not in NOT_KEPT]
    # Beside the target, so that a failed run leaves an earlier backup of that name whole.
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        partial = Path(folder, "backup.zip")
        partial.touch(mode=0o600)
        with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(MANIFEST, json.dumps({"format": FORMAT, "migrations": migrations}))
            archive.writestr(SECRET_KEY, settings.SECRET_KEY)
            with _snapshot():
                for table in tables:
                    _write_table(archive, table)
            for file in (f for pattern in OWN_FILES for f in settings.HOME.glob(pattern)):
                # An older home may hold unpacked copies of the bundled language models.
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
    """The file, or a consistent copy if it is a database that may be written meanwhile."""
    if file.suffix != ".sqlite3":
        return file
    with closing(sqlite3.connect(file)) as live:
        live.execute("VACUUM INTO ?", [str(folder / file.name)])
    return folder / file.name


def restore(path: Path, *, replace: bool) -> str:
    """All or nothing, so a restore that is killed can be repeated. Returns a warning, or ""."""
    try:
        with zipfile.ZipFile(path) as archive:
            if archive.testzip():
                raise zipfile.BadZipFile
            manifest = json.loads(archive.read(MANIFEST))
            migrations = [(app, name) for app, name in manifest["migrations"]]
            _check(manifest["format"], migrations, replace=replace)
            # SQLite alters tables in a transaction only if this was switched off before it began.
            with connection.constraint_checks_disabled(), transaction.atomic():
                _drop_tables()
                _migrate(migrations)
                _fill(archive, _tables(migrations))
                _migrate(list(MigrationExecutor(connection).loader.graph.nodes))
                # Nothing is left to migrate, but this gives the roles their new permissions.
                call_command("migrate", verbosity=0, skip_checks=True)
                _restore_files(archive)
                return _restore_key(archive)
    except (zipfile.BadZipFile, KeyError, json.JSONDecodeError, IntegrityError) as error:
        raise BackupError(f"{path} is damaged, or is not a backup of ICE-TEA.") from error


def _check(version: int, migrations: Migrations, *, replace: bool) -> None:
    known = MigrationExecutor(connection).loader.graph.nodes.keys()
    if version > FORMAT or not set(migrations) <= known:
        raise BackupError("A later release of ICE-TEA made this backup. Upgrade first.")
    applied = set(_applied())
    if not applied <= known:
        raise BackupError(
            "A later release of ICE-TEA made this database. Use a new ICETEA_HOME or DATABASE_URL."
        )
    if applied and not replace:
        raise BackupError("This database is in use. Add --replace to lose all that it holds.")


def _drop_tables() -> None:
    if applied := _applied():
        with connection.schema_editor() as editor:
            for table in _tables(applied):
                name = editor.quote_name(table._meta.db_table)
                editor.execute(editor.sql_delete_table % {"table": name})
        MigrationRecorder(connection).flush()


def _migrate(migrations: Migrations) -> None:
    """Apply those of these migrations that are missing."""

    def check_rows(action: str, *details: Any) -> None:
        # PostgreSQL cannot alter a table whose rows still await their constraint checks.
        if action == "apply_start" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, check_rows)
    missing = executor.migration_plan(_latest())
    plan = [step for step in missing if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(_latest(), plan=plan)


def _fill(archive: zipfile.ZipFile, tables: list[Table]) -> None:
    """Plain SQL, since saving a model would stamp it with today's date and send signals."""
    quote, stored = connection.ops.quote_name, set(archive.namelist())
    with connection.cursor() as cursor:
        # A migration may have added rows of its own.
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
    connection.check_constraints()


def _restore_files(archive: zipfile.ZipFile) -> None:
    for member in archive.infolist():
        name = Path(member.filename)
        if name.parts[0] == "home" and any(name.match(f"home/{own}") for own in OWN_FILES):
            member.filename = str(name.relative_to("home"))
            archive.extract(member, settings.HOME)


def _restore_key(archive: zipfile.ZipFile) -> str:
    if SECRET_KEY not in archive.namelist():
        return (
            "This backup holds no secret key. So that people without an account keep their "
            f"history, copy the file secret_key from the old home to {settings.HOME}."
        )
    secret = archive.read(SECRET_KEY).decode()
    store_secret_key(settings.HOME, secret)
    if (os.getenv("ICETEA_SECRET_KEY") or secret) != secret:
        return (
            "ICETEA_SECRET_KEY is not the key of this backup, so people without an account will "
            f"not find their history. Unset it, or set it to what {settings.HOME}/secret_key holds."
        )
    return ""
