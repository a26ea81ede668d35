"""Installing engines and putting them through their trial, for the command and the admin."""

import shutil
from pathlib import Path

from babel import Locale
from django.db import transaction
from django.utils.text import slugify
from filelock import FileLock

from translation.core.engines import conversion, local, trial
from translation.core.engines.base import Engine, EngineError
from translation.core.engines.compact import CompactEngine
from translation.core.engines.families import usual_code
from translation.core.engines.managed import Managed
from translation.core.engines.server import ServerEngine
from translation.engines import registry
from translation.models import Evaluation, Job
from translation.models.engines import COMPACT, ConfiguredEngine

_ANY_LANGUAGE = "A model for 100 languages: ./run install_engine facebook/m2m100_418M"
_ALTERNATIVES = {
    "": "",
    "ar": "Arabic keeps working meanwhile, with the engine that it has.",
    **dict.fromkeys(
        ("fr", "de", "ro"),
        "A small alternative for French, German and Romanian: "
        "./run install_engine google-t5/t5-small",
    ),
}


def install(source: str, name: str, progress: conversion.Progress) -> ConfiguredEngine:
    """From a language, a hub name or a folder. Nothing changes unless every step succeeds."""
    language = _language(source)
    if language:
        source = conversion.recommended(language)
    elif Path(source).expanduser().is_dir():
        source = str(Path(source).expanduser().resolve())
    row = _row(name or Path(source).name)
    row.model, row.enabled, row.languages = source, True, []
    row.default_for = sorted({*row.default_for, usual_code(language)} - {""})
    try:
        fetch_and_try(row, progress)
    except conversion.DownloadError as error:
        advice = ("No engine was changed.", _ALTERNATIVES.get(language, _ANY_LANGUAGE))
        raise EngineError(f"{error}\n{' '.join(advice)}".strip()) from error
    if "ar" in row.languages and registry.resolve("", "ar").gist_only:
        row.default_for = sorted({*row.default_for, "ar"})
    save(row)
    return row


def fetch_and_try(row: ConfiguredEngine, progress: conversion.Progress) -> None:
    """Put a local model's files in the home, if it passes its trial. The row is not saved."""
    staged = registry.folder("partial")
    try:
        staged.parent.mkdir(exist_ok=True)
        with FileLock(staged.with_suffix(".lock")):
            # What an installation left that was killed.
            shutil.rmtree(staged, ignore_errors=True)
            try:
                conversion.prepare(row.model, staged, progress)
                progress("Trying it on known sentences")
                try_out(row, local.load(staged, name=row.name, threads=registry.threads()))
                row.folder = conversion.fingerprint(staged)
                target = registry.folder(row.folder)
                # The same model may be there already, and at work. Only a damaged copy gives way.
                if not target.is_dir() or conversion.fingerprint(target) != row.folder:
                    shutil.rmtree(target, ignore_errors=True)
                    staged.rename(target)
            finally:
                shutil.rmtree(staged, ignore_errors=True)
    except OSError as error:
        raise EngineError(f"Could not install {row.model}: {error}") from error


def try_out(row: ConfiguredEngine, engine: Engine) -> None:
    """Fill in what the trial finds: the placeholder, and the languages if none were named."""
    offered = engine.offered() if isinstance(engine, ServerEngine) else engine.languages
    named = row.languages
    engine.languages = tuple(named or offered)
    if not engine.languages:
        raise EngineError(f"The engine {row.name} does not say what it translates English into.")
    for code in (*named, *row.default_for):
        if code not in engine.languages or (offered and code not in offered):
            raise EngineError(
                f"The engine {row.name} does not translate into “{code}”. "
                f"It offers: {', '.join(offered or named)}."
            )
    # Someone is waiting for the answer, so a server that is down gets only one more try.
    managed = Managed(engine, attempts=2)
    row.placeholder = trial.run(managed, [*row.default_for, *named])
    # A server may have a model for each language, so one good language says little of the others.
    unasked = isinstance(engine, ServerEngine) and not named
    row.languages = trial.sound_languages(managed) if unasked else list(engine.languages)
    row.gist_only = isinstance(engine, CompactEngine)


def save(row: ConfiguredEngine) -> None:
    before = ConfiguredEngine.objects.filter(pk=row.pk).first()
    with transaction.atomic():
        row.save()
        # Jobs name their engine, and must still find it under a new name.
        if before and before.name != row.name:
            Job.objects.filter(engine=before.name).update(engine=row.name)
            Evaluation.objects.filter(engine=before.name).update(engine=row.name)
    if before:
        discard_files(before)


def discard_files(row: ConfiguredEngine) -> None:
    """Those of an engine that was replaced or deleted, unless another still uses them."""
    if row.folder and not ConfiguredEngine.objects.filter(folder=row.folder).exists():
        shutil.rmtree(registry.folder(row.folder), ignore_errors=True)


def _language(source: str) -> str:
    """The code, if the source is only a language's code or English name."""
    if (Path(source) / "config.json").is_file():
        return ""
    names = {str(code): str(name) for code, name in Locale("en").languages.items()}
    return next((c for c in names if source.lower() in (c.lower(), names[c].lower())), "")


def _row(wanted: str) -> ConfiguredEngine:
    name = slugify(wanted.replace(".", "-"))[:50]
    found = ConfiguredEngine.objects.filter(name=name).first()
    if name in ("", COMPACT) or (found and found.kind != ConfiguredEngine.Kind.LOCAL):
        raise EngineError(f"The name “{wanted}” is not free. Give another with --name.")
    return found or ConfiguredEngine(name=name, kind=ConfiguredEngine.Kind.LOCAL)
