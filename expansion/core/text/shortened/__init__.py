"""Abbreviations that are not capitals: `Art. 6`, `govt`, `w/o`, `5 km`, `q12h`, `CO₂`.

They come from a table, and take their meaning from the words next to them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from expansion.core.analysis import Mention
from expansion.core.text.mentions.tokens import SUBSCRIPT_TAG, in_address
from expansion.core.text.shortened.places import CONDITIONS, Place
from expansion.core.text.shortened.table import Sense, plain, senses

__all__ = ["Sense", "Shortened", "find_shortened", "leads_on"]

_FORM = re.compile(
    r"""(?<![^\W\d])(?<![^\W\d][.'’&/@])
    (?: [°º]\ ?[CF]\b | [℃℉] | q\d\d?[-–]\d\d?h(?:rs?)?
      | [^\W\d_]\w{0,11}+
        (?: <sub>\w{1,4}</sub>\w{0,4}+ | (?:/|\.(?!\d)|(?<=\d)\.)[^\W_]{1,6}+ | ['’][ltnd]\b ){0,3}+
        (?: (?<=\bw)/ | \+(?![\w+]) | [⁺⁻−](?!\d) )?
    )(?![\w&@])""",
    re.VERBOSE | re.IGNORECASE,
)
_INTERVAL = re.compile(r"[qQ](\d{1,2}(?:[-–]\d{1,2})?)(h|hrs?|H|d|wk|min)")
_FISCAL_YEAR = re.compile(r"FY((?:19|20)?\d\d)(/\d\d|/20\d\d)?")
_PERIODS = {"h": "hours", "d": "days", "w": "weeks", "m": "minutes"}
#: Units that are written out after a slash: `mg/day`.
_WHOLE_WORDS = ("day", "week", "month", "year", "hour", "minute", "second", "person", "dose")
_GOES_ON = re.compile(r",| [a-z\d(]")
_POSSESSIVE = re.compile(r"['’]s\b")
_WORD_AND_DOT = re.compile(r"(?<![\w.'’])[A-Za-z]{1,8}\.\Z")
_LEADING = {"before-label", "before-number", "before-year", "before-name"}


@dataclass(frozen=True)
class Shortened:
    mention: Mention
    sense: Sense
    #: The form's other senses, which a user may prefer.
    others: Sequence[Sense] = ()

    def wording(self, sense: Sense) -> str:
        """A meaning in the number that the mention has."""
        return (self.mention.plural and sense.plural) or sense.meaning


def find_shortened(text: str) -> Iterator[Shortened]:
    """In order and not overlapping."""
    table = senses()
    for match in _FORM.finditer(text):
        form = match[0]
        dotted = text[match.end() : match.end() + 1] == "."
        listed = form in table or (dotted and f"{form}." in table)
        if form.isalpha() and form.isascii() and not listed:
            continue
        if not (found := _read(text, *match.span())):
            continue
        if not in_address(text, match.start()):
            yield found


def leads_on(text: str, dot: int) -> bool:
    """Whether a dot belongs to a form that its sentence must go on after: `Art. IV`."""
    word = _WORD_AND_DOT.search(text, max(0, dot - 9), dot + 1)
    if not word:
        return False
    place = Place(text, *word.span())
    sense = _sense(senses().get(word[0], ()), place)
    return sense is not None and not _LEADING.isdisjoint(sense.where)


def _sense(listed: Sequence[Sense], place: Place) -> Sense | None:
    return next((s for s in listed if all(CONDITIONS[name](place) for name in s.where)), None)


def _read(text: str, start: int, end: int) -> Shortened | None:
    form = plain(SUBSCRIPT_TAG.sub("", text[start:end]))
    bare = senses().get(form) or _built(form)
    dotted = senses().get(f"{form}.", ()) if text[end : end + 1] == "." else ()
    place = Place(text, start, end + 1)
    sense = _sense(dotted, place)
    # The dot of `in 48 hrs. Then` only ends the sentence.
    if sense is None or (sense in bare and not leads_on(text, end) and not _goes_on(place)):
        undotted = Place(text, start, end)
        if other := _sense(bare, undotted):
            place, sense = undotted, other
    if sense is None:
        return None
    ending = _POSSESSIVE.match(text, place.end)
    end = ending.end() if ending else place.end
    plural = bool(sense.plural) and place.is_plural
    mention = Mention(start, end, text[start:end], sense.abbreviation, plural, bool(ending))
    others = {s.meaning: s for s in (*dotted, *bare) if s.meaning != sense.meaning}
    return Shortened(mention, sense, tuple(others.values()))


def _goes_on(place: Place) -> bool:
    return place.before(_GOES_ON) or place.written[0].isupper() or place.written == "vs."


def _built(form: str) -> Sequence[Sense]:
    """The forms that follow a pattern: `q12h`, `FY24`, and one unit per another (`mg/kg/day`)."""
    if interval := _INTERVAL.fullmatch(form):
        period = _PERIODS[interval[2][0].lower()]
        meaning = f"every {period[:-1]}" if interval[1] == "1" else f"every {interval[1]} {period}"
        return [Sense(form.lower(), meaning, "", "clinical", ("anywhere",), "spell")]
    if fiscal := _FISCAL_YEAR.fullmatch(form):
        century = "" if len(fiscal[1]) == 4 else "20" if fiscal[1] < "70" else "19"
        meaning = f"fiscal year {century}{form.removeprefix('FY')}"
        return [Sense(form, meaning, "", "date", ("anywhere",), "spell")]
    first, *rest = form.split("/")
    unit = _unit(first) if rest else None
    below = [part if part in _WHOLE_WORDS else (u := _unit(part)) and u.meaning for part in rest]
    if unit is None or not all(below):
        return ()
    per = "".join(f" per {name}" for name in below)
    where = ("after-number",) if len(form) < 4 else ("anywhere",)
    plural = (unit.plural or unit.meaning) + per
    return [
        replace(unit, abbreviation=form, meaning=unit.meaning + per, plural=plural, where=where)
    ]


def _unit(form: str) -> Sense | None:
    measures = (s for s in senses().get(form, ()) if s.kind == "unit" or s.plural or form == "yr")
    return next(measures, None)
