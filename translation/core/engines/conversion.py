"""From a hub name or a folder to a folder that `local.load` reads."""

import hashlib
import re
import shutil
import warnings
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from huggingface_hub import snapshot_download

from translation.core.engines import compact
from translation.core.engines.base import EngineError
from translation.core.engines.families import FAMILIES, Family, read_json
from translation.core.engines.hints import HINTS_FILE
from translation.core.engines.local import PIECES_FILE, PROMPTS, PROMPTS_FILE

Progress = Callable[[str], None]

_HUB_NAME = re.compile(r"\w[\w.-]*(?:/\w[\w.-]*)?", re.ASCII)
_READY_FILES = {
    "model.bin",
    "config.json",
    PROMPTS_FILE,
    PIECES_FILE,
    compact.VOCABULARY_FILE,
    HINTS_FILE,
}


class DownloadError(EngineError):
    pass


def recommended(language: str) -> str:
    return f"Helsinki-NLP/opus-mt-{'tc-big-' if language == 'ar' else ''}en-{language}"


def prepare(source: str, target: Path, progress: Progress) -> None:
    """Fill the new folder `target`, downloading and converting as far as the source needs it."""
    folder = Path(source).expanduser()
    if not folder.is_dir():
        if folder.exists() or not _HUB_NAME.fullmatch(source):
            raise EngineError(
                f"“{source}” is neither a folder nor a hub name such as google-t5/t5-small."
            )
        _require_converter()
        progress(f"Downloading {source}")
        folder = download(source)
    if any((folder / name).exists() for name in (PROMPTS_FILE, compact.VOCABULARY_FILE)):
        target.mkdir()
        # Not the checkpoints that training leaves beside the engine.
        for file in folder.iterdir():
            if file.name in _READY_FILES or file.name.endswith("_vocabulary.json"):
                shutil.copyfile(file, target / file.name)
    else:
        progress("Converting the model")
        convert(folder, target)


def download(name: str) -> Path:
    """Into the hub's own cache, which keeps the finished files of an interrupted download."""

    def fetch(*patterns: str) -> Path:
        try:
            return Path(snapshot_download(name, allow_patterns=[*patterns], ignore_patterns="*/*"))
        # The hub's client raises its own errors, its HTTP library's and the system's.
        except Exception as error:
            reason = str(error).strip().partition("\n")[0][:200]
            raise DownloadError(
                f"Could not download {name}: {reason}\n"
                "Check the name and the connection, and try again. Or fetch the model's files on "
                "another machine and run: ./run install_engine FOLDER"
            ) from error

    # The configuration comes first, so that a model of no use is refused before its gigabytes.
    family = _family(fetch("config.json"), name)
    folder = fetch("*.json", "*.spm", family.pieces, "model*.safetensors")
    return folder if any(folder.glob("model*.safetensors")) else fetch("pytorch_model*.bin")


def convert(folder: Path, target: Path, quantization: str = "int8") -> None:
    family = _family(folder, str(folder))
    if not (folder / family.pieces).exists():
        raise EngineError(f"{folder} lacks {family.pieces}. It needs all of the model's files.")
    _require_converter()
    try:
        with warnings.catch_warnings():
            # Marian's tokenizer asks for a library that only its unused normaliser needs.
            warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")
            _converter(folder).convert(str(target), quantization=quantization)
        vocabulary = [token for f in target.glob("*_vocabulary.json") for token in read_json(f)]
        prompts = family.prompts(folder, vocabulary)
    # Damaged weights raise whatever torch, pickle or safetensors meets first.
    except Exception as error:
        raise EngineError(
            f"Could not convert {folder}. Are all its files there, and whole? {error}"
        ) from error
    if not prompts:
        raise EngineError(f"{folder} does not say that it translates English into any language.")
    shutil.copyfile(folder / family.pieces, target / PIECES_FILE)
    (target / PROMPTS_FILE).write_bytes(PROMPTS.dump_json(prompts))


def _converter(folder: Path) -> Any:
    from ctranslate2.converters import TransformersConverter

    class Converter(TransformersConverter):  # type: ignore[misc]
        def load_tokenizer(self, *arguments: Any, **options: Any) -> Any:
            # M2M-100's tokenizer may leave its language tokens out of its vocabulary.
            tokenizer = super().load_tokenizer(*arguments, **options)
            tokenizer.add_tokens(list(getattr(tokenizer, "lang_token_to_id", ())))
            return tokenizer

    return Converter(str(folder))


def fingerprint(folder: Path) -> str:
    """The same for the same model, on whichever host it was converted."""
    digest = hashlib.sha256()
    for path in sorted(folder.iterdir()):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:12]


def _family(folder: Path, name: str) -> Family:
    try:
        return FAMILIES[read_json(folder / "config.json")["model_type"]]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise EngineError(
            f"{name} has no config.json of an Opus-MT, T5, M2M-100 or NLLB model, "
            "and was not made by train_engine."
        ) from error


def _require_converter() -> None:
    if not all(map(find_spec, ("torch", "transformers"))):
        raise EngineError(
            "Converting a model needs torch and transformers. `./run install_engine` installs "
            "them in a checkout; otherwise run: pip install 'icetea[convert]'"
        )
