"""Installing engines and putting them through their trial, for the command and the admin."""

from collections.abc import Callable
from pathlib import Path

from babel import Locale
from django.conf import settings
from django.db import transaction
from django.utils.text import slugify

from translation.core import languages
from translation.core.engines import conversion, hub, local, trial
from translation.core.engines.base import Engine, EngineError
from translation.core.engines.compact import CompactEngine
from translation.core.engines.managed import Managed
from translation.core.engines.server import ServerEngine
from translation.core.languages import codes
from translation.engines import files, registry
from translation.models import Evaluation, Job
from translation.models.engines import COMPACT, ConfiguredEngine

#: Is told the stage, and the percentage if the stage has one.
Progress = Callable[[str, int | None], object]
#: Has the last word on a model that passed its trial, by raising an error.
Judge = Callable[[Engine], object]

DOWNLOADS_ARE_OFF = "Downloads are turned off, by ICETEA_DOWNLOADS=0."
_BY_HAND = (
    "No engine was changed. Check the name and the connection, and try again. Or fetch the "
    "model's files on another machine and run: ./run install_engine FOLDER"
)


def candidates(source: str) -> list[str]:
    """The folder or hub names to try in turn. Raises `EngineError` if there is none."""
    path = Path(source).expanduser()
    if language := language_in(source):
        if found := hub.recommended(language):
            return found
        raise EngineError(
            f"There is no recommended model for {languages.get(language).name}. "
            "One for 100 languages is facebook/m2m100_418M."
        )
    if path.is_dir():
        return [str(path.resolve())]
    if path.exists() or not hub.NAME.fullmatch(source):
        raise EngineError(f"“{source}” is neither a folder nor a hub name such as {hub.T5}.")
    return [source]


def install(
    source: str, name: str, progress: Progress, judge: Judge = lambda engine: None
) -> ConfiguredEngine:
    """From a language, a hub name or a folder. Nothing changes unless every step succeeds."""
    language, failures = language_in(source), []
    for model in candidates(source):
        row = row_named(name or Path(model).name)
        try:
            folder = _fetched(model, progress)
        except hub.DownloadError as error:
            failures.append(str(error))
            continue
        row.languages = row.languages if row.model == model else []
        row.model, row.enabled = model, True
        defaults, row.default_for = row.default_for, [language] if language else []
        _convert_and_try(row, folder, progress, judge)
        row.default_for = sorted({*row.default_for, *defaults} & {*row.languages})
        if "ar" in row.languages and registry.resolve("", "ar").gist_only:
            row.default_for = sorted({*row.default_for, "ar"})
        save(row)
        return row
    raise hub.DownloadError(" ".join([*dict.fromkeys(failures), _BY_HAND]))


def summary(row: ConfiguredEngine) -> list[str]:
    defaults = {offer.language: offer.name for offer in reversed(registry.offers())}
    own = [code for code in row.languages if defaults[code] == row.name]
    return [
        f"Installed {row.name}, for: {', '.join(row.languages)}.",
        f"It is the default for: {', '.join(own)}."
        if own
        else f"Choose it on the page or with --engine {row.name}; the admin sets the default.",
    ]


def _fetched(model: str, progress: Progress) -> Path:
    if Path(model).is_absolute():
        return Path(model)
    if not settings.DOWNLOADS:
        raise hub.DownloadError(DOWNLOADS_ARE_OFF)
    stage = f"Downloading {model}"
    progress(stage, None)
    return hub.download(model, lambda percent: progress(stage, percent))


def _convert_and_try(row: ConfiguredEngine, folder: Path, progress: Progress, judge: Judge) -> None:
    try:
        with files.staging("installing") as staged:
            progress("Converting the model", None)
            conversion.prepare(folder, staged)
            progress("Trying it on known sentences", None)
            engine = local.load(staged, name=row.name, threads=registry.threads())
            try_out(row, engine)
            judge(engine)
            progress("Storing it", None)
            row.folder = files.keep(staged)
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
        files.discard(before.folder)


def language_in(source: str) -> str:
    """The code, if the source is only a language's code or English name."""
    if (Path(source) / "config.json").is_file():
        return ""
    names = {str(code): str(name) for code, name in Locale("en").languages.items()}
    typed = codes.usual(source.lower()) if source.isalpha() else source.lower()
    return next((codes.usual(c) for c in names if typed in (c, names[c].lower())), "")


def row_named(wanted: str) -> ConfiguredEngine:
    name = slugify(wanted.replace(".", "-"))[:50]
    found = ConfiguredEngine.objects.filter(name=name).first()
    if name in ("", COMPACT) or (found and found.kind != ConfiguredEngine.Kind.LOCAL):
        raise EngineError(f"The name “{wanted}” is not free. Give it another name.")
    return found or ConfiguredEngine(name=name, kind=ConfiguredEngine.Kind.LOCAL)
