"""Real models for the tests: t5-small, and tiny ones in the file layout of the other families."""

import hashlib
import io
import json
import shutil
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path

import sentencepiece
from filelock import FileLock
from platformdirs import user_cache_dir

from translation.core.engines import conversion, hub, trial

ARABIC = ("يشرب الأطفال الماء كل يوم.", "افتتحت المدرسة في 1998.", "اشترى أبي كتابا جديدا.")
EGYPTIAN = ("العيال بيشربوا ميه.", "المدرسة فتحت 1998.", "بابا جاب كتاب.")
FRENCH = ("Les enfants boivent de l'eau.", "L'école a ouvert en 1998.", "Mon père a un livre.")


def cached(name, make, *files):
    """A folder that `make` fills, kept between runs until one of the files or a library changes."""
    code = "".join(Path(file).read_text() for file in files)
    stamp = code + version("ctranslate2") + version("transformers")
    root = Path(user_cache_dir("icetea-tests", ensure_exists=True))
    folder = root / name / hashlib.sha256(stamp.encode()).hexdigest()[:12] / name
    with FileLock(root / f"{name}.lock"):
        if not folder.exists():
            shutil.rmtree(root / name, ignore_errors=True)
            folder.parent.mkdir(parents=True)
            make(folder.with_name("partial"))
            folder.with_name("partial").rename(folder)
    return folder


@cache
def t5_small():
    """Downloaded and converted."""
    make = partial(conversion.prepare, published_t5())
    return cached("t5-small", make, *sorted(Path(conversion.__file__).parent.glob("*.py")))


@cache
def published_t5():
    return hub.download(hub.T5, print)


@cache
def tiny(name):
    """Not converted. It knows the trial's sentences by heart, in each of its languages."""
    return cached(name, _MAKERS[name], __file__)


def _pieces(path, sentences, **options):
    path.parent.mkdir(exist_ok=True)
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(sentences),
        model_writer=model,
        vocab_size=150,
        hard_vocab_limit=False,
        character_coverage=1.0,
        minloglevel=2,
        **options,
    )
    path.write_bytes(model.getvalue())
    processor = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    return [processor.id_to_piece(i) for i in range(3, len(processor))]


def _write(path, value):
    path.write_text(json.dumps(value))


def _trained(kind, config, examples, forced=0):
    """`examples` are pairs of source and target ids. The first `forced` ones are not learned."""
    import torch
    from torch.nn.functional import cross_entropy
    from torch.nn.utils.rnn import pad_sequence

    torch.manual_seed(0)
    # More threads only wait for each other, above all while other tests run.
    torch.set_num_threads(1)
    model = kind(config)
    sources, targets = ([torch.tensor(e[side]) for e in examples] for side in (0, 1))
    sources = pad_sequence(sources, batch_first=True, padding_value=config.pad_token_id)
    targets = pad_sequence(targets, batch_first=True, padding_value=-100)
    optimizer = torch.optim.Adam(model.parameters(), 5e-3)
    for _ in range(3000):
        logits = model(sources, sources != config.pad_token_id, labels=targets).logits
        loss = cross_entropy(logits[:, forced:].transpose(1, 2), targets[:, forced:])
        if loss < 0.005:
            return model.eval()
        optimizer.zero_grad()
        loss.backward()
        # Marian's decoder starts from a padding embedding that is always zero.
        model.get_input_embeddings().weight.grad[config.pad_token_id] = 0
        optimizer.step()
    raise AssertionError(f"The tiny model did not learn its sentences: loss {loss}")


_SHAPE = {
    "d_model": 32,
    # Without it, a model this small is upset by being rounded to 8 bits.
    "dropout": 0.1,
    "attention_dropout": 0.0,
    "scale_embedding": True,
    "max_position_embeddings": 512,
    **{
        f"{side}_{what}": value
        for side in ("encoder", "decoder")
        for what, value in {
            "layers": 1,
            "attention_heads": 2,
            "ffn_dim": 64,
            "layerdrop": 0,
        }.items()
    },
}


def _opus_mt(folder, language, targets):
    """Only the files of an Opus-MT repository, with its weights as pytorch_model.bin."""
    import torch
    from transformers import MarianConfig, MarianMTModel, MarianTokenizer

    pieces = _pieces(folder / "source.spm", trial.SENTENCES)
    pieces += _pieces(folder / "target.spm", [s for each in targets.values() for s in each])
    tokens = dict.fromkeys(["</s>", "<unk>", *pieces, *filter(None, targets), "<pad>"])
    _write(folder / "vocab.json", {token: i for i, token in enumerate(tokens)})
    _write(folder / "tokenizer_config.json", {"target_lang": language, "source_lang": "en"})
    tokenizer = MarianTokenizer.from_pretrained(folder)
    pad = len(tokens) - 1
    config = _SHAPE | {
        "model_type": "marian",
        "architectures": ["MarianMTModel"],
        "activation_function": "swish",
        "static_position_embeddings": True,
        "vocab_size": len(tokens),
        "bos_token_id": 0,
        "eos_token_id": 0,
        "forced_eos_token_id": 0,
        "pad_token_id": pad,
        "decoder_start_token_id": pad,
        "bad_words_ids": [[pad]],
    }
    _write(folder / "config.json", config)
    examples = [
        (tokenizer(f"{token} {source}".strip()).input_ids, tokenizer(text_target=target).input_ids)
        for token, sentences in targets.items()
        for source, target in zip(trial.SENTENCES, sentences, strict=True)
    ]
    weights = _trained(MarianMTModel, MarianConfig.from_pretrained(folder), examples).state_dict()
    del weights["lm_head.weight"]
    # The models of 2020 were saved in torch's older layout.
    torch.save(
        weights, folder / "pytorch_model.bin", _use_new_zipfile_serialization=len(targets) > 1
    )


def _multilingual(folder, tokenizer, size, codes):
    from transformers import M2M100Config, M2M100ForConditionalGeneration

    examples = []
    for tokenizer.tgt_lang, sentences in zip(codes, (ARABIC, FRENCH), strict=True):
        encoded = tokenizer(list(trial.SENTENCES), text_target=list(sentences))
        examples += zip(encoded.input_ids, encoded.labels, strict=True)
    config = M2M100Config(vocab_size=size, **_SHAPE)
    _trained(M2M100ForConditionalGeneration, config, examples, 1).save_pretrained(folder)
    tokenizer.save_pretrained(folder)


def _m2m_100(folder):
    from transformers import M2M100Tokenizer

    path = folder / "sentencepiece.bpe.model"
    pieces = _pieces(path, trial.SENTENCES + ARABIC + FRENCH, model_type="bpe")
    tokens = ["<s>", "<pad>", "</s>", "<unk>", *pieces]
    _write(folder / "vocab.json", {token: i for i, token in enumerate(tokens)})
    tokenizer = M2M100Tokenizer(str(folder / "vocab.json"), str(path), src_lang="en")
    _multilingual(folder, tokenizer, len(tokens) + 100 + tokenizer.num_madeup_words, ("ar", "fr"))


def _nllb(folder):
    from transformers.models.nllb.tokenization_nllb import FAIRSEQ_LANGUAGE_CODES, NllbTokenizer

    _pieces(folder / "sentencepiece.bpe.model", trial.SENTENCES + ARABIC + FRENCH, model_type="bpe")
    tokenizer = NllbTokenizer.from_pretrained(
        folder, src_lang="eng_Latn", extra_special_tokens=FAIRSEQ_LANGUAGE_CODES
    )
    _multilingual(folder, tokenizer, len(tokenizer) + 2, ("arb_Arab", "fra_Latn"))


_MAKERS = {
    "opus-mt-en-ar": lambda f: _opus_mt(f, "ar", {">>arz<<": EGYPTIAN, ">>ara<<": ARABIC}),
    "opus-mt-en-fr": lambda f: _opus_mt(f, "fr", {"": FRENCH}),
    "m2m-100": _m2m_100,
    "nllb": _nllb,
}
