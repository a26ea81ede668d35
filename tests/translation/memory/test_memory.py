import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from rapidfuzz import fuzz

from tests.expansion.curating import log_in
from translation import jobs
from translation.memory import finding, index, tmx
from translation.models import Memory, Remembered

ME = jobs.Owner(visitor="v")
CASH = "Use the ATM to withdraw cash."


def file(*units, encoding="utf-8"):
    body = "".join(
        f'<tu><tuv xml:lang="EN-US"><seg>{english}</seg></tuv>'
        f'<tuv lang="ar_SA"><seg>{arabic}</seg></tuv></tu>'
        for english, arabic in units
    )
    head = f'<?xml version="1.0" encoding="{encoding}"?><!DOCTYPE tmx SYSTEM "tmx14.dtd">'
    return f'{head}<tmx version="1.4"><header/><body>{body}</body></tmx>'.encode(encoding)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_another_tools_file_is_read_without_its_formatting_code(encoding):
    bold = 'It <bpt i="1">&lt;b&gt;</bpt>rained<ept i="1">&lt;/b&gt;</ept>\n <hi>hard</hi>.'
    pairs, unused = tmx.read(file((bold, "أمطرت."), ("No target.", ""), encoding=encoding))
    assert (pairs, unused) == ([tmx.Pair("ar", "It rained hard.", "أمطرت.", None)], 1)


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"", "not a TMX file"),
        (b"<tmx><body><tu>", "damaged"),
        (b"<xliff/>", "no TMX unit"),
        (b'<!DOCTYPE tmx [<!ENTITY e "x">]><tmx><tu><tuv><seg>&e;</seg></tuv></tu></tmx>', "entit"),
    ],
)
def test_a_faulty_file_names_the_cause(member, content, cause):
    answer = log_in(member("translator")).post(
        "/memory/", {"file": SimpleUploadedFile("a", content)}
    )
    assert cause in answer.text and not Memory.objects.exists()


def test_an_export_imports_as_the_same_sentences_and_only_once(finished):
    jobs.edit(finished(CASH).sentences.get(), "اسحب <النقود> & اذهب.")
    tmx.store(tmx.read(file(('Press <ph x="9"/>.', 'اضغط <ph x="9"/>.')))[0], ME.memory(None))
    pairs, _ = tmx.read(tmx.write(Remembered.objects.all(), "ar"))
    other = jobs.Owner(visitor="w").memory(None)
    assert [tmx.store(pairs, other), tmx.store(pairs, other)] == [2, 0]
    ours, theirs = (
        set(map(str, memory.entries.values_list("source", "target", "meanings")))
        for memory in (ME.memory(None), other)
    )
    assert ours == theirs and "Press [X1X]." in str(ours)


@pytest.mark.parametrize("target, applied", [("اسحب النقود.", True), ("استخدم نمط النقل.", False)])
def test_an_imported_sentence_is_applied_unless_it_has_another_meanings_term(
    finished, target, applied
):
    tmx.store(tmx.read(file((CASH, target)))[0], ME.memory(None))
    assert (jobs.translation(finished(CASH)) == target) is applied


def test_the_index_finds_what_comparing_every_sentence_finds(db, settings, tmp_path):
    settings.HOME, chance = tmp_path, random.Random(1)
    words = ["".join(chance.choices("abcdefghij", k=6)) for _ in range(500)]
    sources = [" ".join(chance.choices(words, k=12)) for _ in range(200)]
    memory = ME.memory(None)
    tmx.store(
        [tmx.Pair("ar", source, f"جملة {n}", None) for n, source in enumerate(sources)], memory
    )
    index.catch_up(memory.pk, timezone.now())
    assert len(index.snapshot(memory.pk).ids) == len(sources)
    memory.entries.filter(source=sources[0]).delete()
    tmx.store(
        [tmx.Pair("ar", newest := "a sentence that is not indexed yet", "جديدة", None)], memory
    )

    asked = [f"{source[:35]}changed{source[41:]}" for source in sources[:30]] + [f"{newest}!"]
    found = finding.Shelf(ME.memories(), None, "ar").close(asked)
    stored = [*sources[1:], newest]
    assert [[match.entry.source for match in matches] for matches in found] == [
        [other for other in stored if fuzz.ratio(source, other) >= finding.CLOSE]
        for source in asked
    ]
    memory.delete()
    assert not list((tmp_path / "memories").iterdir())
