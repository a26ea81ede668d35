"""What one row of an import changes. A client's row changes nothing for anybody else."""

from expansion import models
from expansion.core.glossary import KNOWN_IN_FIELD
from expansion.glossary.exchange import columns
from expansion.glossary.exchange.columns import Cells
from expansion.glossary.exchange.stored import SHARED, Stored

Status = models.Expansion.Status
APPROVED, UNREVIEWED, PROPOSED = Status.APPROVED.value, Status.UNREVIEWED.value, Status.PROPOSED
#: What a curator adds is at least as well known as this.
USUAL_POPULARITY = str(KNOWN_IN_FIELD)


def refusal(given: Cells, old: Stored, glossary: str) -> str:
    """Why a row is left out: only a status that it states lifts a curator's verdict."""
    status = old.entry.get("status")
    may_say = "status" in given and not (glossary and _others_have(old, glossary))
    if status in models.Expansion.REFUSED and not may_say:
        return f"A curator has {status} “{old.entry['expansion']}”. To use it, approve it first."
    return ""


def to_write(given: Cells, old: Stored, glossary: str) -> tuple[Cells, list[str]]:
    """The cells that differ from the stored ones, and the differences in words."""
    own, shared = old.terms.get(glossary, {}), old.terms.get(SHARED, {})
    cells, notes = _entry(columns.of_entry(given), old, glossary)
    # Of a new entry or term, only the wording is reported.
    shown = [name for name in cells if old.entry and not (name == "glossaries" and glossary)]
    for code in columns.languages(given):
        term, was = columns.of_language(given, code), columns.of_language(own, code)
        # A client's export shows the shared terms that it falls back on.
        if glossary and not was and term == columns.of_language(shared, code):
            continue
        cells |= (changed := _term(term, was, code))
        shown += (name for name in changed if was or name.endswith(("_full", "_forbidden")))
    before = old.entry | own
    return cells, [*(_in_words(name, before.get(name), cells[name]) for name in shown), *notes]


def _in_words(name: str, old: str | None, new: str) -> str:
    if not new:
        return f"{columns.heading(name)}: “{(old or '')[:100]}” goes with the old term"
    was = f"“{old[:100]}” becomes " if old else ""
    return f"{columns.heading(name)}: {was}“{new[:100]}”"


def _others_have(old: Stored, glossary: str) -> bool:
    return old.shared or any(name != glossary for name in old.glossaries)


def _entry(given: Cells, stored: Stored, glossary: str) -> tuple[Cells, list[str]]:
    old = stored.entry
    if "abbreviation" not in given:
        return {} if old else {"expansion": given["expansion"]}, []
    if not old:
        return {"status": APPROVED, "popularity": USUAL_POPULARITY} | given, []
    same = given["expansion"] == old["expansion"]
    notes = [] if same else [f"It is the stored “{old['expansion']}”, which keeps its wording."]
    given = {
        name: text for name, text in given.items() if name not in (*columns.REQUIRED, "source")
    }
    if "glossaries" in given:
        names = {*stored.glossaries, *columns.split(given["glossaries"])}
        given["glossaries"] = columns.join(sorted(names))
    edited = {name: text for name, text in given.items() if text != old.get(name)}
    if glossary and _others_have(stored, glossary):
        cells = {name: text for name, text in edited.items() if name == "glossaries"}
        if unused := [name for name in edited if name not in ("glossaries", "shared")]:
            notes.append(f"Others use this entry too, so its {', '.join(unused)} stays as it is.")
        # A proposal is offered to nobody yet, so it can go live for this client alone.
        live = {"status": APPROVED, "shared": "no"} if old["status"] == PROPOSED else {}
        return cells | live, notes
    # A row that was exported as unreviewed and then edited counts as approved.
    if "status" not in given or (edited and given["status"] == old["status"] == UNREVIEWED):
        given["status"] = APPROVED
    newly_approved = given["status"] == APPROVED != old["status"]
    if newly_approved and old.get("popularity", "0") < USUAL_POPULARITY:
        given.setdefault("popularity", USUAL_POPULARITY)
    return {name: text for name, text in given.items() if text != old.get(name)}, notes


def _term(given: Cells, old: Cells, code: str) -> Cells:
    """An empty cell leaves a value as it is, unless the term is a new one."""
    full, status, forbidden = (f"{code}_{part}" for part in ("full", "status", "forbidden"))
    edited = any(text != old.get(name) for name, text in given.items())
    if status not in given or (edited and given[status] == old.get(status) == UNREVIEWED):
        given = given | {status: APPROVED}
    if given.get(full, old.get(full)) != old.get(full):
        banned = (form for form in columns.split(old.get(forbidden, "")) if form != given[full])
        given = dict.fromkeys(old, "") | {forbidden: columns.join(banned)} | given
    return {name: text for name, text in given.items() if text != old.get(name, "")}
