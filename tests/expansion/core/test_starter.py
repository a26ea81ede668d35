import json
import re
from collections import Counter, defaultdict
from contextlib import closing

import pytest

from expansion.core import starter
from expansion.core.assembly import assemble, tables
from expansion.core.assembly.fields import FIELDS, in_fields
from expansion.core.assembly.junk import is_sound, without_junk
from expansion.core.assembly.refresh import refresh, with_listed
from expansion.core.assembly.terms import with_terms
from expansion.core.corpus import CorpusError, held_out
from expansion.core.glossary import Entry, Expansion, Term, key
from expansion.core.mining import State
from expansion.core.variants import signature

TABLE_1 = {
    "TF": ["Term Frequency", "Task Force"],
    "IDF": ["Israel Defense Forces", "Inverse Document Frequency", "Intel Developers Forum"],
    "CIA": ["Central Intelligence Agency", "Certified Internal Auditor"],
    "IRA": ["Irish Republican Army", "Individual Retirement Account"],
    "AP": ["Advanced Placement", "Associated Press", "Access Point"],
    "ATM": ["Asynchronous Transfer Mode", "Automated Teller Machine", "Air Traffic Management"],
}
LIST_HEADER = "abbreviation\texpansion\tdescription\tdomain\tsource\n"


def test_the_bundled_glossary_is_large_and_its_file_small(bundled):
    assert len(bundled) >= 20_000
    assert starter.PATH.stat().st_size <= 14_000_000


def test_it_holds_the_papers_table_1_with_contexts(bundled):
    found = defaultdict(set)
    for entry in bundled:
        if entry.expansion.abbreviation in TABLE_1 and entry.contexts:
            found[entry.expansion.abbreviation].add(signature(entry.expansion.text))
    for short, texts in TABLE_1.items():
        assert set(map(signature, texts)) <= found[short]


def test_it_holds_the_written_entries_as_they_are_now(bundled):
    def as_written(e):
        return e.abbreviation, e.text, e.description, e.popularity, e.takes_the, e.terms.get("ar")

    ours = [e.expansion for e in bundled if e.expansion.source == "model-written"]
    terms = tables.read_terms(starter.DATA / "terms")
    entries = with_terms(tables.read_written(starter.DATA / "written"), terms)
    written = [entry.expansion for entry in entries]
    assert len(ours) == len(written) >= 2000
    assert set(map(as_written, written)) == set(map(as_written, ours))
    assert not any(term.approved for e in ours for term in e.terms.values())


def test_its_arabic_terms_are_many_clean_and_credited(bundled):
    terms = [term for entry in bundled if (term := entry.expansion.terms.get("ar"))]
    assert sum(term.gender in ("m", "f", "mp", "fp") for term in terms) >= 8000
    assert all(term.source and re.search("[ء-ي]", term.full) for term in terms)
    table = tables.read_terms(starter.DATA / "terms").values()
    assert [t for t in table if re.search("[\u064b-\u0652]", t.full + t.plural)] == []
    assert [t for t in table if t.plural and (t.plural == t.full or not t.gender)] == []


def test_it_knows_the_everyday_words_of_each_field(bundled):
    members = defaultdict(set)
    for e in (entry.expansion for entry in bundled):
        for name in e.glossaries:
            assert "ar" in e.terms
            members[name].add(e.abbreviation)
    assert members.keys() == set(FIELDS.values())
    assert {"HCT", "HRP", "CCCM", "NFI", "MHPSS", "UNDSS", "VAW"} <= members["UN and humanitarian"]
    assert "NTP" in members["Health"] & members["IT"]
    assert "P&L" in members["Business and finance"]
    assert "US" not in members["Health"]


def test_the_bundled_glossary_has_lost_its_junk(bundled):
    pairs = {(e.expansion.abbreviation, e.expansion.text) for e in bundled}
    junk = {("UK", "university"), ("07W", "0706, JTWC designation"), ("PO", "Polyot in Omsk")}
    assert not pairs & junk


def test_no_meaning_stands_twice(bundled):
    counts = Counter((key(e.expansion.abbreviation), signature(e.expansion.text)) for e in bundled)
    assert [pair for pair, count in counts.items() if count > 1] == []


def test_mined_contexts_are_sorted_words_and_no_sentences(bundled):
    bags = [c for e in bundled if e.expansion.source != "model-written" for c in e.contexts]
    assert len(bags) > 20_000
    assert all(bag.split() == sorted(bag.lower().split()) for bag in bags)


def test_a_file_reads_back_as_written_and_its_version_follows_its_content(tmp_path):
    terms = {"fr": Term("guichet automatique", short="GAB", variants=("distributeur",), source="X")}
    full = Expansion(
        "ATM",
        "cash machine",
        ("cashpoint",),
        takes_the=False,
        terms=terms,
        glossaries=frozenset({"IT"}),
    )
    entries = [Entry(full, ("bank cash",)), Entry(Expansion("TB", "tug boat"))]
    path = tmp_path / "starter.jsonl.xz"
    starter.write(entries, path)
    assert list(starter.read(path)) == entries
    assert next(starter.read(path)).expansion.terms["fr"].source == "X"
    before = starter.version(path)
    starter.write(entries, path)
    assert starter.version(path) == before
    starter.write(entries[:1], path)
    assert starter.version(path) != before


@pytest.fixture
def assembled(tmp_path):
    unseen = next(title for n in range(999) if held_out(title := f"Article {n}"))
    articles = {
        "Ports": "Tankers wait for the Harbor Pilots Guild (HPG) at the docks.",
        "Ships": "The main engine room (MER) of tankers is far from the docks.",
        "Valves": "Tankers carry a high pressure gauge. It is read daily.",
        unseen: "The Secret Test Society (STS) met the Harbour Pilots Guild.",
    }
    lines = (json.dumps({"title": title, "text": text}) for title, text in articles.items())
    (tmp_path / "corpus.jsonl").write_text("\n".join(lines))
    (tmp_path / "list.tsv").write_text(
        LIST_HEADER
        + "HPG\tHarbour Pilot Guild\t\t\tNetBSD wtf\n"
        + "HPG\tHigh Pressure Gauge (marine)\t\t\tNetBSD wtf\n"
        + "HPG\tHydrazine Purge Gas\t\t\tNASA HSF\n"
    )
    (tmp_path / "names").write_text("Harbour Pilots Guild\tنقابة المرشدين\t\tHPG\n", "utf-8")
    guild = Expansion("HPG", "Harbour Pilots Guild", source="model-written", popularity=4)
    written, listed = [Entry(guild, ("tug berth",))], tables.read_lists(tmp_path)
    names = tables.read_names(tmp_path, tmp_path / "names")
    with closing(State(tmp_path / "state")) as state:
        entries = assemble([tmp_path / "corpus.jsonl"], written, listed, names, state)
    return {entry.expansion.text: entry for entry in entries}


def test_assembly_leaves_out_variants_held_out_articles_and_unused_specialist_rows(assembled):
    assert {text: e.expansion.source for text, e in assembled.items()} == {
        "Harbour Pilots Guild": "model-written",
        "high pressure gauge": "NetBSD wtf",
        "main engine room": "mined",
    }


def test_a_written_entry_gains_counts_names_and_a_bag_of_words(assembled):
    entry = assembled["Harbour Pilots Guild"]
    assert (entry.expansion.times_defined, entry.expansion.times_used) == (1, 1)
    assert entry.expansion.terms == {"ar": Term("نقابة المرشدين")}
    assert entry.contexts == ("docks tankers", "tug berth")
    assert [e.expansion.popularity for e in assembled.values()] == [4, 1, 1]


def test_a_changed_written_entry_keeps_its_counts_and_bag_and_can_absorb_a_mined_one(assembled):
    guild = Expansion("HPG", "Harbor Pilots' Guild", source="model-written", popularity=5)
    room = Expansion("MER", "engine room", ("main engine room",), source="model-written")
    written = [Entry(guild, ("pilot boat",)), Entry(room, ("piston diesel",))]
    renewed = refresh(assembled.values(), written)
    assert [(e.expansion.text, e.expansion.times_defined, e.contexts) for e in renewed] == [
        ("Harbor Pilots' Guild", 1, ("docks tankers", "pilot boat")),
        ("high pressure gauge", 0, ("tankers",)),
        ("engine room", 1, ("docks tankers", "piston diesel")),
    ]
    assert refresh(renewed, written) == renewed
    assert [e.expansion.text for e in refresh(renewed, [])] == ["high pressure gauge"]


@pytest.mark.parametrize(
    ("short", "text", "sound"),
    [
        ("MSF", "Médecins Sans Frontières", True),
        ("TB", "tuberculosis", True),
        ("G20", "Group of 20", True),
        ("PT", "party", False),
        ("CP", "Command Post - Club Penguin", False),
        ("III", "inland island inlet", False),
        ("TIP", "town is pretty", False),
        ("UTC", "under the clock) at 10:15", False),
        ("Note", "new tempo", False),
        ("OPA", "of public affairs", False),
    ],
)
def test_junk_is_told_from_sound_pairs(short, text, sound):
    assert is_sound(short, text) is sound


@pytest.mark.parametrize(
    ("content", "message"),
    [("short,long\n", "the columns must be"), (LIST_HEADER + "A\tb\n", "line 2 needs 5 cells")],
)
def test_a_malformed_list_is_refused(tmp_path, content, message):
    (tmp_path / "list.tsv").write_text(content)
    with pytest.raises(CorpusError, match=message):
        tables.read_lists(tmp_path)


@pytest.mark.parametrize(
    ("short", "text", "defined", "used", "kept"),
    [
        ("UT", "university", 8, 7793, False),
        ("07W", "0706, JTWC designation", 1, 1, False),
        ("K-Pg", "known as the cretaceous-paleogene", 1, 1, False),
        ("PO", "Polyot in Omsk", 1, 1, False),
        ("NO3", "nitrate PuO2", 1, 1, False),
        ("IC", "indeed, the city", 1, 9, False),
        ("PO", "provincial officials", 1, 4, True),
        ("UK", "University of Warwick", 2, 34, False),
        ("UK", "University of Kent", 2, 12, True),
        ("NASA", "United Kingdom", 1, 1, False),
        ("SEACAP", "South East Asia", 1, 300, False),
        ("DTU", "Technical University of Denmark", 1, 40, True),
        ("SAT", "Tax Administration Office", 1, 1, True),
        ("DMAP", "4-dimethylaminopyridine", 2, 3, True),
    ],
)
def test_mined_accidents_are_dropped(short, text, defined, used, kept):
    famous = Expansion(
        "UK", "United Kingdom", source="model-written", popularity=5, times_defined=9
    )
    mined = Entry(Expansion(short, text, source="mined", times_defined=defined, times_used=used))
    assert without_junk([Entry(famous), mined]) == [Entry(famous), *[mined] * kept]


def test_a_term_that_people_made_comes_first_and_the_written_one_stays_accepted():
    own = {"ar": Term("توقيت أ", short="ت", source="model-written")}
    written = Entry(Expansion("AT", "A Time", source="model-written", terms=own))
    mined = Entry(Expansion("ATM", "a times", source="mined", terms={"ar": Term("قديم")}))

    def terms(table):
        return [e.expansion.terms.get("ar") for e in with_terms([written, mined], table)]

    public, model = Term("وقت أ", source="Unicode CLDR"), Term("زمن أ", source="model-written")
    first, second = terms({signature("A Time"): public})
    assert (first, second) == (Term("وقت أ", short="ت", variants=("توقيت أ",)), public)
    assert first.source == "Unicode CLDR"
    assert terms({signature("A Time"): model}) == [own["ar"], model]
    assert terms({}) == [own["ar"], None]


def test_a_fields_glossary_holds_its_main_meanings_unless_they_hide_a_famous_one():
    rows = [
        ("US", "United States", "news", 5, None),
        ("US", "ultrasound", "health", 3, None),
        ("MS", "multiple sclerosis", "health", 4, "Health"),
        ("MS", "mitral stenosis", "health", 2, None),
        ("MS", "Microsoft", "it", 4, "IT"),
        ("PT", "physical therapy", "health", 3, "Health"),
        ("PT", "prothrombin time", "health", 3, "Health"),
    ]
    entries = [
        Entry(Expansion(short, text, domain=domain, popularity=level, source="model-written"))
        for short, text, domain, level, _ in rows
    ]
    listed = Entry(Expansion("ZZ", "zinc zone", domain="health", popularity=3, source="GSA"))
    found = [next(iter(e.expansion.glossaries), None) for e in in_fields([*entries, listed])]
    assert found == [*(row[-1] for row in rows), None]


def test_a_fields_list_adds_its_rows_and_marks_the_known_ones(tmp_path):
    (tmp_path / "list.tsv").write_text(
        LIST_HEADER
        + "FLA\tfield-level agreement\t\t\tWFP editorial guide\n"
        + "THR\ttake-home ration\tschool food\t\tWFP editorial guide\n"
        + "HPG\tHydrazine Purge Gas\t\t\tNASA HSF\n"
    )
    mined = Entry(Expansion("FLA", "Field Level Agreements", source="mined", popularity=1))
    entries = with_listed([mined], tables.read_lists(tmp_path))
    assert [(e.expansion.source, e.expansion.domain, e.contexts) for e in entries] == [
        ("mined", "un-humanitarian", ()),
        ("WFP editorial guide", "un-humanitarian", ("food school",)),
    ]
    assert with_listed(entries, tables.read_lists(tmp_path)) == entries
