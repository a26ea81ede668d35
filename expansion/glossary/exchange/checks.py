"""What a cell may hold, and which rows cannot be meant."""

from collections.abc import Iterator
from typing import Any

import regex
from django.core.exceptions import ValidationError

from expansion import models
from expansion.core import lettering
from expansion.core.variants import has_initials
from expansion.glossary.exchange import columns
from expansion.glossary.exchange.columns import Cells

_YES_NO = {"true": "yes", "1": "yes", "y": "yes", "false": "no", "0": "no", "n": "no"}
_GENDERS = {label.lower(): value for value, label in models.Term.Gender.choices}
#: What people type for a term that they do not have, and what a failed formula leaves.
_NO_TERM = regex.compile(r"(?i)\p{Pd}+|n/a")
_ERROR_VALUE = regex.compile(r"#(?:N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!)")
_SAVE_AS = "Save the file as “CSV UTF-8” or XLSX, or name its encoding."
_LOST = regex.compile(r"^[?\s\p{P}]*\?\?[?\s\p{P}]*$|\?\?\?|\ufffd")
#: UTF-8 that some program has read as Western or as Arabic Windows, and saved again.
_READ_TWICE = regex.compile(r"(?:[ØÙ][^\x00-\x7f]){2}|Ã[\x80-\xbf]|â€|(?:[طظ][\xa1-\xbf„†…ˆ].*){2}")


def normalised(cells: Cells) -> Cells:
    """With the cells that hold one of a few values in their usual spelling."""
    usual = dict(cells)
    for name, text in cells.items():
        match columns.part(name):
            case "full" | "short" | "plural" if _NO_TERM.fullmatch(text):
                del usual[name]
            case "status":
                usual[name] = text.lower()
            case "gender" | "short_gender":
                usual[name] = _GENDERS.get(text.lower(), text.lower())
            case "takes_the" | "shared":
                usual[name] = _YES_NO.get(text.lower(), text.lower())
            case "popularity":
                usual[name] = regex.sub(r"[.,]0+$", "", text)
    # A plain term may stand in the first column alone, or in both.
    short = usual.get("abbreviation", "")
    in_words = " " in short or short[1:].islower()
    if in_words and usual.get("expansion", short) == short and columns.languages(usual):
        usual["expansion"] = usual.pop("abbreviation")
    return usual


def faults(cells: Cells, guessed: str) -> Iterator[str]:
    """`guessed` is the encoding, if the file left that to a guess."""
    for name, text in cells.items():
        try:
            _check(name, text)
            _check_letters(name, text, guessed)
        except ValidationError as error:
            yield f"{columns.heading(name)}: {error.messages[0]}"


def misplaced(row: Cells, changed: Cells) -> str:
    """Why the row's cells cannot be in the right columns; empty if they can."""
    short, long = row.get("abbreviation", ""), row["expansion"]
    if "expansion" in changed and short:
        if len(long) < len(short) and (lettering.looks_short(long) or _is_cut_from(long, short)):
            return "The abbreviation is longer than its expansion. Swap the two cells."
        after = (text for name, text in row.items() if name not in columns.REQUIRED)
        rest = next((text for text in after if has_initials(short, f"{long} {text}")), "")
        if rest and rest.isascii() and rest != short and not has_initials(short, long):
            return (
                f"“{rest[:40]}” looks like the rest of the expansion. "
                "Put quotation marks round a cell that has a comma."
            )
    if "expansion" in changed and not lettering.is_in_alphabet(long, "en"):
        return f"“{long[:40]}” is not English. Are two cells swapped?"
    for code in columns.languages(changed):
        if fault := lettering.term_fault(changed.get(f"{code}_full", ""), code, (short, long)):
            return f"{code}: {fault} Are two cells swapped, or is a comma not in quotation marks?"
    return ""


def _is_cut_from(short: str, long: str) -> bool:
    letters = iter(long.casefold())
    return all(letter in letters for letter in short.casefold() if letter.isalnum())


def _field(name: str) -> Any:
    if term := columns.term_column(name):
        models.Term._meta.get_field("language").clean(term[0], None)
        return models.Term._meta.get_field(term[1])
    model, field = {
        "abbreviation": (models.Abbreviation, "text"),
        "expansion": (models.Expansion, "text"),
        "context": (models.Context, "text"),
        "glossaries": (models.Glossary, "name"),
    }.get(name, (models.Expansion, name))
    return model._meta.get_field(field)


def _check(name: str, text: str) -> None:
    field = _field(name)
    if _ERROR_VALUE.fullmatch(text) and (name in columns.REQUIRED or columns.term_column(name)):
        raise ValidationError(f"{text} is a spreadsheet's error. Correct the cell, or empty it.")
    allowed = (
        ["yes", "no"]
        if name in ("takes_the", "shared")
        else [value for value, _ in field.choices or ()]
    )
    if allowed and text not in allowed:
        raise ValidationError(f"Write one of {', '.join(allowed)}, not “{text[:40]}”.")
    if not allowed:
        for item in columns.split(text) if name == "glossaries" else [text]:
            if field.max_length and len(item) > field.max_length:
                raise ValidationError(f"It has {len(item):,} characters; {field.max_length:,} fit.")
            field.run_validators(field.to_python(item))
    if name == "popularity" and int(text) < 0:
        raise ValidationError("Write a number from 0 to 5.")


def _check_letters(name: str, text: str, guessed: str) -> None:
    term = columns.term_column(name)
    script = lettering.script(term[0]) if term else "Latn"
    if (script != "Latn" and _LOST.search(text)) or "\ufffd" in text:
        raise ValidationError(f"Its letters were lost in saving (“{text[:40]}”). {_SAVE_AS}")
    if text.isascii():
        return
    arabic, accented = (len(regex.findall(p, text)) for p in (r"\p{Arabic}", r"[À-ÖØ-öø-ÿ]"))
    garbled = bool(_READ_TWICE.search(text)) or (script != "Latn" and 2 * accented > len(text))
    if guessed:
        # Free text may quote Arabic; elsewhere it is another alphabet, misread.
        in_place = script == "Arab" or name in ("description", "context", "domain", "glossaries")
        garbled |= (
            bool(regex.search(r"\p{Arabic}\p{Latin}|\p{Latin}\p{Arabic}", text))
            and script != "Arab"
        )
        garbled |= bool(arabic and not in_place) or (
            script != "Latn" and not arabic and accented > 1
        )
    if garbled:
        reading = f" when read as {guessed}" if guessed else ""
        raise ValidationError(f"“{text[:40]}” is garbled{reading}: a wrong encoding. {_SAVE_AS}")
