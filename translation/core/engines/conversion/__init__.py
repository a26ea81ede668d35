"""From a model's published folder to a folder that `local.load` reads. None of it needs torch."""

import hashlib
import shutil
from pathlib import Path

import py3langid

from translation.core.engines import compact, trial
from translation.core.engines.base import EngineError
from translation.core.engines.conversion import weights
from translation.core.engines.conversion.families import FAMILIES, Family, read_json
from translation.core.engines.hints import HINTS_FILE
from translation.core.engines.local import (
    PIECES_FILE,
    PROMPTS,
    PROMPTS_FILE,
    LocalEngine,
    Prompt,
)

#: CTranslate2's own files.
CONVERTED_FILES = ("model.bin", "config.json", "*_vocabulary.json", "*_vocabulary.txt")
_OUR_FILES = (PROMPTS_FILE, PIECES_FILE, compact.VOCABULARY_FILE, HINTS_FILE)


def prepare(folder: Path, target: Path, quantization: str = "int8") -> None:
    """Fill the new folder `target`, converting as far as the source needs it."""
    target.mkdir()
    if any((folder / name).exists() for name in (PROMPTS_FILE, compact.VOCABULARY_FILE)):
        # Not the checkpoints that training leaves beside the engine.
        _copy(folder, target, *CONVERTED_FILES, *_OUR_FILES)
        return
    converted = (folder / "model.bin").exists()
    family = _by_its_pieces(folder) if converted else family_of(folder, str(folder))
    if not (folder / family.pieces).exists():
        raise EngineError(f"{folder} lacks {family.pieces}. It needs all of the model's files.")
    try:
        if converted:
            _copy(folder, target, *CONVERTED_FILES)
        else:
            _convert(family, folder, target, quantization)
        prompts = family.prompts(folder, _vocabulary(target))
    # Damaged weights raise whatever pickle, safetensors or numpy meets first.
    except Exception as error:
        raise EngineError(
            f"Could not convert {folder}. Are all its files there, and whole? {error}"
        ) from error
    shutil.copyfile(folder / family.pieces, target / PIECES_FILE)
    if "" in prompts:
        prompts = _by_its_answers(target, prompts[""])
    if not prompts:
        raise EngineError(f"{folder} does not say that it translates English into any language.")
    (target / PROMPTS_FILE).write_bytes(PROMPTS.dump_json(prompts))


def family_of(folder: Path, name: str) -> Family:
    try:
        return FAMILIES[read_json(folder / "config.json")["model_type"]]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise EngineError(
            f"{name} has no config.json of an Opus-MT, T5, M2M-100 or NLLB model, "
            "and was not made by CTranslate2 or train_engine."
        ) from error


def fingerprint(folder: Path) -> str:
    """The same for the same model, on whichever host it was converted."""
    digest = hashlib.sha256()
    for path in sorted(folder.iterdir()):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:12]


def _convert(family: Family, folder: Path, target: Path, quantization: str) -> None:
    spec = family.spec(read_json(folder / "config.json"), weights.read(folder))
    source, translation = family.vocabularies(folder)
    spec.register_source_vocabulary(source)
    spec.register_target_vocabulary(translation)
    spec.validate()
    spec.optimize(quantization=quantization)
    spec.save(str(target))


def _copy(folder: Path, target: Path, *patterns: str) -> None:
    for file in (file for pattern in patterns for file in folder.glob(pattern)):
        shutil.copyfile(file, target / file.name)


def _vocabulary(converted: Path) -> list[str]:
    tokens = [token for file in converted.glob("*_vocabulary.json") for token in read_json(file)]
    for file in converted.glob("*_vocabulary.txt"):
        tokens += file.read_text(encoding="utf-8").split("\n")
    return tokens


def _by_its_pieces(folder: Path) -> Family:
    for family in FAMILIES.values():
        if (folder / family.pieces).exists():
            return family
    names = ", ".join(family.pieces for family in FAMILIES.values())
    raise EngineError(
        f"{folder} is a CTranslate2 model without its SentencePiece file. "
        f"Copy that into it from the original model: one of {names}."
    )


def _by_its_answers(target: Path, prompt: Prompt) -> dict[str, Prompt]:
    """A converted Opus-MT folder need not name its one language anywhere."""
    (target / PROMPTS_FILE).write_bytes(PROMPTS.dump_json({"": prompt}))
    answers = LocalEngine(target, name=target.name).translate(trial.SENTENCES, "")
    language, _ = py3langid.classify(" ".join(answers))
    return {} if language == "en" else {language: prompt}
