"""The families of downloadable models: their vocabularies, and how each is told its language."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from babel import Locale
from sentencepiece import SentencePieceProcessor

from translation.core import languages
from translation.core.engines.conversion import layers
from translation.core.engines.conversion.weights import Weights
from translation.core.engines.local import Prompt
from translation.core.languages import codes

#: Their rows follow those of vocab.json, in this order. No file of the model need list them.
_M2M_100_LANGUAGES = (
    "af am ar ast az ba be bg bn br bs ca ceb cs cy da de el en es et fa ff fi fr fy ga gd gl gu "
    "ha he hi hr ht hu hy id ig ilo is it ja jv ka kk km kn ko lb lg ln lo lt lv mg mk ml mn mr ms "
    "my ne nl no ns oc or pa pl ps pt ro ru sd si sk sl so sq sr ss su sv sw ta th tl tn tr uk ur "
    "uz vi wo xh yi yo zh zu"
)


@dataclass(frozen=True)
class Family:
    #: The file of the SentencePiece model for English.
    pieces: str
    spec: Callable[[layers.Config, Weights], layers.Spec]
    #: From the model's folder, the source's pieces and the target's, in the order of their rows.
    vocabularies: Callable[[Path], tuple[list[str], list[str]]]
    #: From the folder and all its pieces, a prompt for each language. "" is a language not named.
    prompts: Callable[[Path, list[str]], dict[str, Prompt]]


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _optional(path: Path) -> dict[str, Any]:
    return read_json(path) if path.exists() else {}


def _in_order(rows: dict[str, int]) -> list[str]:
    return sorted(rows, key=rows.__getitem__)


def _marian_vocabularies(folder: Path) -> tuple[list[str], list[str]]:
    source = read_json(folder / "vocab.json")
    target = _optional(folder / "target_vocab.json") or source
    return _in_order(source)[:-1], _in_order(target)[:-1]


def _marian_prompts(folder: Path, vocabulary: list[str]) -> dict[str, Prompt]:
    """Opus-MT. A model with several target languages or varieties needs a token first."""
    if tokens := _language_tokens(r">>(\w+)<<", vocabulary):
        return {code: Prompt((token,)) for code, token in tokens.items()}
    target = _optional(folder / "tokenizer_config.json").get("target_lang")
    return {code: Prompt() for code in (_language_tokens(r"(\w+)", [target]) if target else [""])}


def _t5_vocabularies(folder: Path) -> tuple[list[str], list[str]]:
    pieces = SentencePieceProcessor(model_file=str(folder / "spiece.model"))
    tokens = [pieces.id_to_piece(row) for row in range(len(pieces))]
    spare = read_json(folder / "config.json")["vocab_size"] - len(tokens)
    tokens += (f"<extra_id_{n}>" for n in range(spare))
    return tokens, tokens


def _t5_prompts(folder: Path, vocabulary: list[str]) -> dict[str, Prompt]:
    pieces = SentencePieceProcessor(model_file=str(folder / "spiece.model"))
    # CTranslate2's converter drops this list, so a converted folder is given the original T5's.
    tasks = read_json(folder / "config.json").get("task_specific_params") or {
        f"translation_en_to_{code}": {"prefix": f"translate English to {languages.get(code).name}:"}
        for code in ("de", "fr", "ro")
    }
    return {
        code: Prompt(tuple(pieces.encode(tasks[task]["prefix"], out_type=str)))
        for code, task in _language_tokens(r"translation_en_to_(\w+)", tasks).items()
    }


def _m2m_100_vocabularies(folder: Path) -> tuple[list[str], list[str]]:
    """NLLB has the same architecture, with another tokenizer and other language tokens."""
    if (folder / "vocab.json").exists():
        tokens = _in_order(read_json(folder / "vocab.json"))
        tokens += (f"__{code}__" for code in _M2M_100_LANGUAGES.split())
    else:
        tokenizer = read_json(folder / "tokenizer.json")
        added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
        tokens = _in_order(tokenizer["model"]["vocab"] | added)
    spare = read_json(folder / "config.json")["vocab_size"] - len(tokens)
    tokens += (f"madeupword{n}" for n in range(spare))
    return tokens, tokens


def _m2m_100_prompts(folder: Path, vocabulary: list[str]) -> dict[str, Prompt]:
    nllb = "eng_Latn" in vocabulary
    english = "eng_Latn" if nllb else "__en__"
    tokens = _language_tokens(r"([a-z]{3}_[A-Z][a-z]{3})" if nllb else r"__(\w+)__", vocabulary)
    return {code: Prompt((english,), (token,)) for code, token in tokens.items()}


#: By the `model_type` of config.json.
FAMILIES = {
    "marian": Family("source.spm", layers.marian, _marian_vocabularies, _marian_prompts),
    "t5": Family("spiece.model", layers.t5, _t5_vocabularies, _t5_prompts),
    "m2m_100": Family(
        "sentencepiece.bpe.model", layers.m2m_100, _m2m_100_vocabularies, _m2m_100_prompts
    ),
}


def _language_tokens(pattern: str, tokens: Iterable[str]) -> dict[str, str]:
    """By our code, the token of each target language that has a name in CLDR."""
    found: dict[str, str] = {}
    for match in filter(None, map(re.compile(pattern).fullmatch, sorted(tokens))):
        language, _, variety = match[1].partition("_")
        language = codes.usual(language)
        if language != "en" and language in Locale("en").languages:
            unusual = variety and variety not in codes.likely_subtags(language)
            found.setdefault(f"{language}-{variety}" if unusual else language, match[0])
    return found
