"""An Opus-MT, T5, M2M-100 or NLLB model on this machine, run by CTranslate2."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter
from sentencepiece import SentencePieceProcessor

from translation.core.engines.base import Engine, EngineError, Limits
from translation.core.engines.compact import CompactEngine


@dataclass(frozen=True)
class Prompt:
    """The pieces that open the source and the translation."""

    source: tuple[str, ...] = ()
    target: tuple[str, ...] = ()


#: The two files that conversion adds to CTranslate2's own.
PROMPTS_FILE, PIECES_FILE = "prompts.json", "source.spm"
PROMPTS = TypeAdapter(dict[str, Prompt])
BEAM = 2
_POSITIONS = 510
_SPECIAL = re.compile(r"</?s>|<pad>|<extra_id_\d+>|>>\w+<<")
#: Opus-MT, M2M-100 and NLLB learned from text in which these marks had been replaced. T5 did not.
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("“”„‟«»″", '"')
    | dict.fromkeys("‘’‚‛′´", "'")
    | dict.fromkeys("‐‑‒–−", "-")
    | {"—": " - ", "―": " - ", "…": "..."}
)


class LocalEngine(Engine):
    """For a folder that `conversion.prepare` wrote."""

    # These models have 512 positions, and a piece can be as short as a character.
    limits = Limits(sentence_characters=500)

    def __init__(self, folder: Path, *, name: str, threads: int = 0, beam: int = BEAM) -> None:
        import ctranslate2

        self.name = name
        self._beam = beam
        try:
            self._prompts = PROMPTS.validate_json((folder / PROMPTS_FILE).read_bytes())
            self._pieces = SentencePieceProcessor(model_file=str(folder / PIECES_FILE))
            self._model = ctranslate2.Translator(str(folder), intra_threads=threads)
            config = json.loads((folder / "config.json").read_bytes())
        except (OSError, RuntimeError, ValueError) as error:
            raise EngineError(f"The engine {name} is damaged; install it again. {error}") from error
        self.languages = tuple(self._prompts)
        self._marks = {} if config.get("decoder_start_token") == "<pad>" else _PLAIN_MARKS
        self._ending = [] if config.get("add_source_eos") else ["</s>"]

    def translate(self, sentences: Sequence[str], language: str) -> list[str]:
        prompt = self._prompts[language]
        encoded = [self._pieces.encode(s.translate(self._marks), out_type=str) for s in sentences]
        results = self._model.translate_batch(
            [[*prompt.source, *pieces, *self._ending] for pieces in encoded],
            [list(prompt.target)] * len(encoded) if prompt.target else None,
            max_batch_size=32,
            beam_size=self._beam,
            max_input_length=_POSITIONS,
            max_decoding_length=min(3 * max(map(len, encoded), default=0) + 20, _POSITIONS),
        )
        return [
            self._decode(result.hypotheses[0][len(prompt.target) :], source)
            for source, result in zip(encoded, results, strict=True)
        ]

    def _decode(self, output: list[str], source: list[str]) -> str:
        # A model copies a character that it does not know as <unk>, so the source's are put back.
        unknown = (piece for piece in source if self._pieces.is_unknown(self._pieces[piece]))
        pieces = (
            next(unknown, "") if piece == "<unk>" else piece
            for piece in output
            if not _SPECIAL.fullmatch(piece)
        )
        return " ".join("".join(pieces).replace("▁", " ").split())


def load(folder: Path, *, name: str, threads: int = 0) -> Engine:
    """The converted model or adapted compact engine that the folder holds."""
    kind = LocalEngine if (folder / PROMPTS_FILE).exists() else CompactEngine
    return kind(folder, name=name, threads=threads)
