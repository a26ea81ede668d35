"""The families of downloadable models, and how each is told what to translate into."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from babel import Locale
from babel.core import get_global
from sentencepiece import SentencePieceProcessor


@dataclass(frozen=True)
class Prompt:
    """The pieces that open the source and the translation."""

    source: tuple[str, ...] = ()
    target: tuple[str, ...] = ()


@dataclass(frozen=True)
class Family:
    #: The file of the SentencePiece model for English.
    pieces: str
    #: From the model's folder and its vocabulary, a prompt for each language.
    prompts: Callable[[Path, list[str]], dict[str, Prompt]]


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _marian(folder: Path, vocabulary: list[str]) -> dict[str, Prompt]:
    """Opus-MT. A model with several target languages or varieties needs a token first."""
    if tokens := _language_tokens(r">>(\w+)<<", vocabulary):
        return {code: Prompt((token,)) for code, token in tokens.items()}
    target = read_json(folder / "tokenizer_config.json").get("target_lang") or ""
    return {code: Prompt() for code in _language_tokens(r"(\w+)", [target])}


def _t5(folder: Path, vocabulary: list[str]) -> dict[str, Prompt]:
    pieces = SentencePieceProcessor(model_file=str(folder / "spiece.model"))
    tasks = read_json(folder / "config.json").get("task_specific_params") or {}
    return {
        code: Prompt(tuple(pieces.encode(tasks[task]["prefix"], out_type=str)))
        for code, task in _language_tokens(r"translation_en_to_(\w+)", tasks).items()
    }


def _m2m_100(folder: Path, vocabulary: list[str]) -> dict[str, Prompt]:
    """NLLB has the same architecture, with other language tokens."""
    nllb = "eng_Latn" in vocabulary
    english = "eng_Latn" if nllb else "__en__"
    tokens = _language_tokens(r"([a-z]{3}_[A-Z][a-z]{3})" if nllb else r"__(\w+)__", vocabulary)
    return {code: Prompt((english,), (token,)) for code, token in tokens.items()}


#: By the `model_type` of config.json.
FAMILIES = {
    "marian": Family("source.spm", _marian),
    "t5": Family("spiece.model", _t5),
    "m2m_100": Family("sentencepiece.bpe.model", _m2m_100),
}


def usual_code(language: str) -> str:
    """CLDR's code for a language that has several: `ar` for `ara`, `fil` for `tl`."""
    return str(get_global("language_aliases").get(language, language)).partition("_")[0]


def _language_tokens(pattern: str, tokens: Iterable[str]) -> dict[str, str]:
    """By our code, the token of each target language that has a name in CLDR."""
    found: dict[str, str] = {}
    for match in filter(None, map(re.compile(pattern).fullmatch, sorted(tokens))):
        language, _, variety = match[1].partition("_")
        language = usual_code(language)
        usual = get_global("likely_subtags").get(language, "").split("_")
        if language != "en" and language in Locale("en").languages:
            code = f"{language}-{variety}" if variety and variety not in usual else language
            found.setdefault(code, match[0])
    return found
