"""The conditions that the table's `where` column names."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from expansion.core.text.lexicon import usage
from expansion.core.text.words import TOOL_WORDS

#: How many characters count as next to a form, and as its topic, on each side.
NEAR, TOPIC = 40, 300

_GAP = r"[ \xa0\u202f\u2009]"
#: A wrapped line may part a form from its neighbour, but a blank line may not.
_SPACE = rf"(?:{_GAP}|\r?\n)"
_NUMBER_WORD = (
    r"(?i:one|two|three|four|five|six|seven|eight|nine|ten|twenty|hundred|thousand|[mb]illion"
    r"|few|several|square|sq\.?|cubic|per)"
)
_NUMBER = re.compile(
    rf"(?:(?<![\w.,])(?P<figure>\d[\d.,]*(?<=\d)|[½¼¾])(?P<gap>{_SPACE}|-)?"
    rf"|\b(?P<word>{_NUMBER_WORD}){_SPACE})\Z"
)
_MONEY = re.compile(
    rf"(?:[$£€¥₹]|\b(?:USD|EUR|GBP|CHF|JPY|AED|SAR|EGP)){_GAP}?[\d.,]+(?:[-–][\d.,]+)?{_GAP}?\Z"
)
_LABELLED = re.compile(
    r"(?i)\b(?:fig|figure|table|section|article|art|room|item|page|para|seat|step|type)s?\.? \Z"
)
_LABEL = re.compile(
    rf"{_SPACE}?(?:[#(\[]?\d|[A-Z]{{1,4}}[-./]?\d|[A-Z]/|[IVXL]{{2,6}}\b|[B-HJ-Z]\b(?![.'’-]\w)"
    r"|[AI]\b(?! [a-z]|['’])|\([a-z]\))"
)
#: After these, `no.` or `art.` is a word that ends its sentence.
_BEFORE_WORD = re.compile(
    r"(?i)\b(?:sa(?:y|ys|id|ying)|answer(?:ed|s| is| was)?|vot(?:e|ed|es)|replied|yes or|a firm"
    r"|modern|fine|abstract|contemporary|(?:works?|state of the|piece) of|loves?|stud\w+),? \Z"
)
_NEW_SENTENCE = re.compile(
    r"\s(?:[\d,]+ (?:people|others|per ?cent|of the[ms]e?|(?:year|month|day|minute)s)\b|[\d.]+%"
    r"|(?:19|20)\d\d (?:was|saw|is|will)\b)"
)
_WORD_BEFORE = re.compile(rf"([\w'’&]+)[.)]?,?{_SPACE}\Z")
_WORD_AFTER = re.compile(rf"{_SPACE}(?:(?:al|el|de|van|von|bin)[- ])?([^\W\d_]+)")
_CLAUSE_START = re.compile(r"(?:\A|[.!?:\n\"“(])\s*\Z")
_DAY = r"(?:[0-2]?\d|3[01])(?:st|nd|rd|th)?"
_DATE_NAME = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Mon|Tue|Wed|Thu|Fri|Sat|Sun)"
_DATE_BEFORE = re.compile(
    rf"(?:(?<![\w.,]){_DAY}(?:{_GAP}|-)|\b{_DATE_NAME}[st]?\.?(?: ?[-–/] ?| to | and |, ))\Z"
)
_DATE_AFTER = re.compile(
    rf"(?:{_SPACE}|-)(?:{_DAY}|(?:1[89]|20)\d\d|['’]\d\d)\b|, {_DAY} [A-Z]"
    rf"|(?: ?[-–/] ?| to | and |,? ){_DATE_NAME}(?:[st]|rs)?\b"
)
_STREET = re.compile(r"(?:\b\d+(?:st|nd|rd|th)|\b\d+ [A-Z]\w+|\b(?:Main|Wall|High|Downing)) \Z")
_DOSE = re.compile(r"(?i)(?:\d ?(?:mg|mcg|g|ml|units?|iu)|\btab(?:let)?s?|\bcapsules?)\b[^.;]*\Z")
#: A topic's words are compared by their first letters, so that `diagnos` finds all its forms.
_STEM = 6
_TOPIC_WORD = re.compile(r"[\w/-]+")


def _stems(words: str) -> frozenset[str]:
    return frozenset(word[:_STEM] for word in _TOPIC_WORD.findall(words.lower()))


_CLINICAL = _stems(
    """patient pain fever cough nausea vomiting symptom diagnosis dose doses dosage mg admitted
    discharged denies clinic hospital nurse ward surgery therapy medication meds diabetes
    hypertension asthma cancer infection allergy chest blood vitals afebrile x-ray fracture biopsy
    antibiotic headache dizziness hx dx h/o r/o y/o s/p f/u prn htn copd chf sob ecg icu bp uti"""
)
_CHEMISTRY = _stems(
    """oxygen ozone hydrogen nitrogen gas gases emission pollution molecule air fuel acid solution
    buffer hcl naoh koh nacl saturation sats concentration electrolysis co2 no2 so2 co₂ no₂ so₂"""
)


@dataclass(frozen=True)
class Place:
    """Where a form stands in a text."""

    text: str
    start: int
    end: int

    @property
    def written(self) -> str:
        return self.text[self.start : self.end]

    @cached_property
    def left(self) -> str:
        return self.text[max(0, self.start - NEAR) : self.start]

    @cached_property
    def number(self) -> re.Match[str] | None:
        """The quantity before it. That of `Figure 2h` is a label, and none."""
        number = _NUMBER.search(self.left)
        if number and len(self.written) == 1:
            labelled = _LABELLED.search(self.left, 0, number.start())
            return None if labelled or number["word"] else number
        return number

    @property
    def is_plural(self) -> bool:
        """As in `5 km`, but not in `1 km`, `per km` or `a 5 km walk`."""
        if self.number is None:
            return not self.left.endswith(("a ", "each ", "every ", "/"))
        amount = (self.number["figure"] or self.number["word"]).lower()
        as_adjective = re.search(r"(?i)\ban? \Z", self.left[: self.number.start()])
        if as_adjective and self.number["figure"]:
            return False
        return amount not in ("1", "one", "per", "½", "¼", "¾") and self.number["gap"] != "-"

    def before(self, pattern: str | re.Pattern[str]) -> bool:
        return re.compile(pattern).match(self.text, self.end, self.end + NEAR) is not None

    def after(self, pattern: str | re.Pattern[str]) -> bool:
        return re.search(pattern, self.left) is not None

    def is_about(self, topic: frozenset[str]) -> bool:
        return not topic.isdisjoint(self._topic)

    @cached_property
    def _topic(self) -> frozenset[str]:
        return _stems(self.text[max(0, self.start - TOPIC) : self.end + TOPIC])


def _before_label(place: Place) -> bool:
    """`Art. 6` or `Fig. S2`, but not `He said no. 20 people agreed.` or `on ART. 20 died.`"""
    if not place.before(_LABEL):
        return False
    if place.written.isupper():
        return not place.after(r"[a-z] \Z")
    if place.after(_BEFORE_WORD) and place.written.lower() in ("no.", "art."):
        return False
    return not (usage(place.written[:-1]).is_common_word and place.before(_NEW_SENTENCE))


def _before_number(place: Place) -> bool:
    if place.number and place.number["figure"] and place.written.islower():
        return len(place.written) > 2 and place.written.startswith("p")  # `2019 pp. 3`
    if place.written in ("No", "Art") and place.after(_CLAUSE_START):
        return place.before(rf"{_GAP}\d+(?:\W*$| of\b| ?[(:])")  # `No 5-year plan exists.`
    return place.before(rf"{_SPACE}?[$£€]?\d") and not place.after(r"['’(]\Z(?<=\w.)")


def _before_name(place: Place) -> bool:
    word = _WORD_AFTER.match(place.text, place.end)
    if not word or not word[1][0].isupper():
        return False
    is_initial = len(word[1]) == 1 and place.text[word.end() : word.end() + 1] == "."
    return is_initial or word[1].lower() not in TOOL_WORDS["en"] or word[1] in ("May", "Who")


def _after_name(place: Place) -> bool:
    word = _WORD_BEFORE.search(place.left)
    if not word or word[1].lower() in TOOL_WORDS["en"] or not any(map(str.isupper, word[1])):
        return place.after(r"(?:&|\d(?:st|nd|rd|th)) \Z")
    if not _CLAUSE_START.search(place.left, 0, word.start()):
        return True
    # The first word of a sentence has its capital anyway: `Visit St. Paul`.
    return usage(word[1]).lower <= usage(word[1]).title or not _before_name(place)


def _is_date(place: Place) -> bool:
    if place.after(r"\b(?:[Ii]n|since|until|during|early|late|last|next) \Z"):
        return not place.before(r" (?:de|del|[A-Z])")  # `in Mar del Plata`
    return place.after(_DATE_BEFORE) or place.before(_DATE_AFTER)


def _after_number(place: Place) -> bool:
    """`5 km` and `5km`, but not the `4g` of a network."""
    return place.number is not None and not (place.written == "g" and place.after(r"\b[2-5]\Z"))


def _after_spaced_number(place: Place) -> bool:
    """For single letters: `30 s`, but not `the 1990s` or `2 W. Main Street`."""
    spaced = place.number is not None and place.number["gap"] not in (None, "-")
    is_initial = place.written.isupper() and place.before(r"\. ?[A-Z]")
    return spaced and not is_initial and not place.before(r"[-'’]\w|\. ?\d")


CONDITIONS: Mapping[str, Callable[[Place], bool]] = {
    "anywhere": lambda place: True,
    "mid-sentence": lambda place: place.before(r",? [a-z\d]"),
    "before-label": _before_label,
    "before-number": _before_number,
    "before-year": lambda place: place.before(r" ?(?:1\d{3}|20\d\d)\b") and not place.number,
    "before-of": lambda place: place.before(r" of\b"),
    "before-colon": lambda place: place.before(r" ?:"),
    "before-name": _before_name,
    "before-size": lambda place: place.before(
        r"[- ](?:long|high|tall|deep|wide|thick|away|above|below|apart|from|race|sprint|hurdles"
        r"|freestyle|relay|final|in (?:length|height|depth|diameter))\b"
    ),
    "before-counted": lambda place: place.before(
        r" (?:people|children|women|men|refugees|users|tonnes|tons|euros|dollars|pounds|barrels"
        r"|doses|homes|jobs|units|copies|viewers|visitors|customers|cases|shares|votes)\b"
    ),
    "before-type": lambda place: place.before(r" (?:font|type|bold|text|[A-Z])"),
    "before-official": lambda place: place.before(
        r"(?i) (?:chair\w*|officials?|governors?|policy\w*|funds|rates?|meeting)\b"
    ),
    "after-name": _after_name,
    "after-comma": lambda place: place.after(r"[A-Z][a-z]+, \Z"),
    "after-the": lambda place: (
        place.after(r"\b(?:[Tt]he|U\.?S\.?) \Z") and not place.before(" Cup")
    ),
    "after-number": _after_number,
    "after-spaced-number": _after_spaced_number,
    "after-ordinal": lambda place: place.after(r"(?:\d(?:st|nd|rd|th)|\brev\.) \Z"),
    "after-money": lambda place: place.after(_MONEY),
    "between-names": lambda place: _after_name(place) and _before_name(place),
    "street-name": lambda place: place.after(_STREET),
    "date": _is_date,
    "dose": lambda place: place.after(_DOSE),
    "clinical": lambda place: (
        place.is_about(_CLINICAL) or place.before(" c/o") or place.after(r"\b[Pp]t \Z")
    ),
    "chemistry": lambda place: place.is_about(_CHEMISTRY),
    "subscript": lambda place: not place.written.isalnum() or not place.written.isascii(),
}
