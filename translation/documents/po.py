"""gettext catalogues. Each `msgid` that has no finished translation gets a `msgstr`."""

import gettext
import re
from contextlib import suppress

import polib
from babel import UnknownLocaleError
from babel.messages.plurals import get_plural

from translation.core.languages import Language
from translation.documents import bidi, limits
from translation.documents.decoding import LINE_END, decode
from translation.documents.limits import DocumentError
from translation.documents.runs import (
    BREAK,
    HARD,
    HIDDEN,
    TOKEN,
    VARIABLE,
    Block,
    Parsed,
    Run,
    State,
    Target,
    Translated,
    as_text,
    carve_all,
    count,
    has_letters,
    primary,
)

MEDIA_TYPE = "text/x-gettext-translation; charset=utf-8"
_CHARSET = re.compile(rb"Content-Type:[^\n]{0,40}charset=(?!CHARSET|(?i:utf|ascii))([\w-]{1,30})")
_FILLED_IN = re.compile(
    rf"%%|{VARIABLE.pattern}|%(?:\d+\$|\(\w+\))?[-+#0]?[.\d*]{{0,5}}[lhz]{{0,2}}[sdiuxXfgcr](?![a-z])"
    r"|%\d|\{\w*(?:[.:!][^{}\s]{1,30})?\}|&#?\w{2,8};"
)
#: The sign that makes a menu's first letter its key: `&File`, `_Open`.
_KEY = re.compile(r"^[&_](?=[A-Z][a-z])")
_THINGS = (
    (re.compile(r"\r?\n\s*"), BREAK),
    (re.compile(r"\t\s*"), HARD),
    (_FILLED_IN, TOKEN),
    (_KEY, HIDDEN),
)
_PLURAL_FORMS = re.compile(r"\s*nplurals\s*=\s*([1-6])\s*;\s*plural\s*=([^;]+)")


def _runs(text: str) -> Block:
    return carve_all([Run(text)], _THINGS)


def _forms(header: str) -> list[int] | None:
    """For each plural form, what it translates: 0 for the English singular, 1 for the plural."""
    with suppress(ValueError, ArithmeticError, RecursionError):
        if said := _PLURAL_FORMS.match(header):
            number, singular = int(said[1]), gettext.c2py(said[2].strip())(1)
            return [int(form != singular or number == 1) for form in range(number)]
    return None


def _header(language: Language) -> str:
    with suppress(ValueError, UnknownLocaleError):
        return get_plural(language.code.replace("-", "_")).plural_forms
    return get_plural("en").plural_forms


def _strings(entry: polib.POEntry) -> dict[int, str]:
    return dict(entry.msgstr_plural) if entry.msgid_plural else {0: entry.msgstr}


def _is_finished(entry: polib.POEntry) -> bool:
    return not entry.fuzzy and any(_strings(entry).values())


def _catalogue(text: str) -> polib.POFile:
    limits.check(text.count("\n"), limits.MAX_PIECES, "lines")
    if not re.search(r"(?m)^[ \t]*msgid\s", text):
        raise DocumentError("This is not a PO file: it has no msgid.")
    try:
        # The library would take a text without a line break for the name of a file.
        return polib.pofile(f"{text}\n", encoding="utf-8")
    except (OSError, ValueError) as error:
        raise DocumentError(f"This PO file is damaged: {error}.") from error


def parse(data: bytes) -> Parsed:
    declared = _CHARSET.search(data)
    decoded = decode(data, declared[1].decode() if declared else "")
    catalogue = _catalogue(LINE_END.sub("\n", decoded.text).replace("\ufeff", ""))
    named = primary(catalogue.metadata.get("Language", ""))
    own_forms = _forms(catalogue.metadata.get("Plural-Forms", ""))
    entries = [entry for entry in catalogue if entry.msgid and not entry.obsolete]
    blocks: list[Block] = []
    #: For each entry, the numbers of its blocks: one, or one each for singular and plural.
    numbers = []
    for entry in entries:
        sources = [entry.msgid, entry.msgid_plural] if entry.msgid_plural else [entry.msgid]
        numbers.append(range(len(blocks), len(blocks) + len(sources)))
        blocks += map(_runs, sources)

    def fits(code: str) -> bool:
        """Translations into another language cannot stay in a file that is to name this one."""
        return code != "en" and named in ("", primary(code))

    def existing(code: str) -> dict[int, Target]:
        found = {}
        for entry, own in zip(entries, numbers, strict=True):
            if fits(code) and _is_finished(entry):
                forms = dict(enumerate((own_forms or [0, 1]) if entry.msgid_plural else [0]))
                for form, text in sorted(_strings(entry).items()):
                    if text:
                        found[own[forms.get(form, -1)]] = Target(_runs(text), State.EDITED)
        return found

    def write(translated: Translated, language: Language) -> bytes:
        kept = fits(language.code)
        if not (kept and own_forms):
            catalogue.metadata["Plural-Forms"] = _header(language)
        forms = _forms(catalogue.metadata["Plural-Forms"]) or [0, 1]
        for entry, own in zip(entries, numbers, strict=True):
            sources, targets = [blocks[n] for n in own], [translated[n] for n in own]
            _fill(entry, sources, targets, forms if entry.msgid_plural else [0], kept, language)
        if named != primary(language.code):
            catalogue.metadata["Language"] = language.code.replace("-", "_")
        catalogue.metadata["Content-Type"] = "text/plain; charset=UTF-8"
        # gettext's own tools stumble over a byte order mark.
        return str(catalogue).replace("\n", decoded.newline).encode()

    left = list(decoded.notes)
    if done := sum(map(_is_finished, entries)):
        left.append(
            f"Already translated: {count(done, 'message')}. Those translations are kept, "
            "unless you edit them or the file names another language."
        )
    return Parsed(blocks, write, left, existing=existing)


def _fill(
    entry: polib.POEntry,
    sources: list[Block],
    targets: list[Target | None],
    forms: list[int],
    kept: bool,
    language: Language,
) -> None:
    before = _strings(entry) if kept else {}
    if kept and not any(targets):
        return
    finished, strings = kept and _is_finished(entry), {}
    # Of several finished forms for the English plural, only the last was shown and edited.
    shown = {source: form for form, source in enumerate(forms) if before.get(form)}
    for form, source in enumerate(forms):
        target, own = targets[source], before.get(form, "")
        if target and not (finished and own and own != before[shown[source]]):
            own = as_text(bidi.marked(target) if language.rtl else target)
        elif not own and any(targets) and not has_letters(sources[source]):
            own = as_text(sources[source])
        strings[form] = own
    if entry.msgid_plural:
        entry.msgstr_plural = strings
    else:
        entry.msgstr = strings[0]
    states = [target.state for target in targets if target]
    fuzzy = bool(states) and (min(states) < State.EDITED or not all(strings.values()))
    entry.flags = ["fuzzy"] * fuzzy + [flag for flag in entry.flags if flag != "fuzzy"]
