"""Where sentences begin and end."""

import re
from collections.abc import Iterator
from itertools import pairwise

from expansion.core.analysis import Span
from expansion.core.text.lexicon import usage
from expansion.core.text.shortened import leads_on
from expansion.core.text.words import LINKING_WORDS, TOOL_WORDS

#: Text is wrapped at a width between these. Other lines were broken on purpose.
WRAP_WIDTHS = range(28, 133)
_SHORT_BRACKET = 24
#: Text that runs on for longer than this without a full stop, as a transcript does, is cut into
#: pieces of at most `_PIECE` characters.
LONGEST_SENTENCE, _PIECE = 1000, 300
#: Where to cut it, best first.
_CUTS = [
    re.compile(pattern)
    for pattern in (
        r"[;:]\s+|\n\s*",
        r",\s+",
        r"\s+(?=(?:and|but|so|because|then|when|which|while)\s)",
        r"(?<=[a-z])\s+(?=[a-z])",
        r"\s+",
    )
]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PERSONAL_TITLES = _words("Mr Mrs Ms Mx Dr Prof")
_NEVER_LAST = _PERSONAL_TITLES | _words(
    """Messrs Mme Mlle Rev Fr Hon Pres Gov Sen Sens Rep Reps Amb Gen Col Lt Maj Capt Cmdr Adm Brig
    Sgt Cpl Pvt Supt Insp Det Mt Ft v vs cf Cf viz e.g E.g i.e I.e approx Approx incl esp"""
)
_SOMETIMES_LAST = _words(
    """St Ave Blvd Rd Jr Sr Inc Ltd Co Corp Bros Dept Univ Assn Govt govt dept al ed eds Jan Feb Mar
    Apr Jun Jul Aug Sep Sept Oct Nov Dec Calif Fla Mass Penn Va Ph.D"""
)
_OPENING_WORDS = TOOL_WORDS["en"] | _words(
    "nobody everybody everyone someone nothing none one meanwhile later today yesterday please"
)

_LINE = re.compile(r"[^\n\r\v\f\x85\u2028\u2029]*+(?:\r\n|[\s\S]|$)")
_MARKER = r"(?:\d{1,3}(?:\.\d{1,3}){0,4}|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})"
_LIST_ITEM = re.compile(
    rf"(?:[-*+–—>]|#{{1,6}}|\(?{_MARKER}\)|(?![B-Z]\. [A-Z]){_MARKER}\.)\s|[•◦▪‣·|]"
)
_NUMBERING = re.compile(rf"\s{{0,40}}(?:#{{1,6}} )?{_MARKER}")
_STOP = re.compile(r"([.!?…؟]++)[\"'”’»)\]]*+(?:\[\d{1,3}\])*+(\s*+)|[。！？]++[」』”]*+")
_WORD_BEFORE = re.compile(r"(?:[^\W\d_]{1,2}\.)*[^\W\d_]+$")
_WORDS_AFTER = re.compile(r"[\"'“‘«(\[¿¡]{0,3}(\w{0,30})(\.?)\s?(\w{0,30})")
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]|[A-Z]")
_SPEECH_VERBS = _words("said asked cried shouted replied says asks")
_AUXILIARIES = _words("is are was were has have had will would can could did does do say")
_NOUN_ENDING = re.compile(r"(?:s|tion|ment|ity|ncy|ice|ee|or)$")
#: What a country or a union of them has, and so what may follow `the U.S.` in one name.
_NATIONAL = _words(
    """Administration Ambassador Army Assembly Cabinet Capitol Census Charter Code Commission
    Congress Constitution Consulate Convention Council Court Courts Customs Declaration Democrats
    Department Dollar Embassy Envoy Fed Forces Government Greens House Marine Marines Marshals
    Midwest Military Mint Mission Navy Northeast Northwest Olympics Open Parliament Pentagon
    Presidency President Rangers Representative Republicans Resolution Secretariat Secretary Senate
    Senator Senators South Southeast Southwest Treasury West Women"""
)


def split_sentences(text: str) -> list[Span]:
    """The sentences of a text: trimmed, in order, and covering all that is not white space."""
    sentences = []
    for block in _blocks(text):
        start = block.start
        for stop in _STOP.finditer(text, block.start, block.end):
            if stop.end() < block.end and _ends_sentence(text, start, stop):
                sentences.append(_trimmed(text, start, stop.end()))
                start = stop.end()
        sentences.append(_trimmed(text, start, block.end))
    return [piece for sentence in sentences for piece in _pieces(text, sentence)]


def _pieces(text: str, sentence: Span) -> Iterator[Span]:
    start, end = sentence.start, sentence.end
    while end - sentence.start > LONGEST_SENTENCE and end - start > _PIECE:
        window = (start + _PIECE // 3, start + _PIECE)
        cuts = next(filter(None, ([*cut.finditer(text, *window)] for cut in _CUTS)), None)
        # A word that fills the whole window, such as an address, stays whole.
        cut = cuts[-1] if cuts else _CUTS[-1].search(text, window[1], end)
        if cut is None:
            break
        if (piece := _trimmed(text, start, cut.end())).start < piece.end:
            yield piece
        start = cut.end()
    yield _trimmed(text, start, end)


def _trimmed(text: str, start: int, end: int) -> Span:
    piece = text[start:end]
    return Span(end - len(piece.lstrip()), start + len(piece.rstrip()))


def _paragraphs(text: str) -> Iterator[list[Span]]:
    lines: list[Span] = []
    for line in _LINE.finditer(text):
        if line[0].strip():
            lines.append(_trimmed(text, *line.span()))
        elif lines:
            yield lines
            lines = []


def _blocks(text: str) -> Iterator[Span]:
    """Headlines, list items and paragraphs: the stretches that no sentence leaves."""
    for lines in _paragraphs(text):
        width = max(line.end - line.start for line in lines)
        start = lines[0].start
        for line, following in pairwise(lines):
            this, after = text[line.start : line.end], text[following.start : following.end]
            indented = text[following.start - 1] in " \t"
            in_list = _LIST_ITEM.match(text, start) is not None and not indented
            if _breaks_after(this, after, width, in_list):
                yield Span(start, line.end)
                start = following.start
        yield Span(start, lines[-1].end)


def _breaks_after(line: str, following: str, width: int, in_list: bool) -> bool:
    """Whether a line break was meant, or is only where the text was wrapped."""
    last, first = line.rsplit(None, 1)[-1], following.split(None, 1)[0]
    unfinished = last in LINKING_WORDS or last.endswith((",", "-", "–", "'s", "’s"))
    if _LIST_ITEM.match(following):
        # A wrapped line may start with the number that ends its sentence.
        return in_list or not (unfinished and first[0].isalnum())
    if line[0] in "#|" or not any(map(str.isalnum, line)):
        return True
    if first.lstrip("\"'“‘([").islower():
        return False
    if _opens_sentence(first.strip("\"'“‘,")) and first.lower() in _OPENING_WORDS:
        return not unfinished or last[-1] in "-–" or (last[-1] == "," and len(line) < 28)
    if unfinished:
        return False
    if in_list or last[-1] == ":" or (line.isupper() and " " in line and not following.isupper()):
        return True
    if last[-1] == "." and width in WRAP_WIDTHS:
        return False  # The rules for full stops decide.
    if width not in WRAP_WIDTHS or len(line) + len(first) < 0.75 * width:
        return True
    return _opens_sentence(first) or _is_title(line)


def _is_title(line: str) -> bool:
    words = [word for word in line.split() if word not in LINKING_WORDS]
    plain = not line.isupper() and "." not in line and "," not in line
    return plain and len(words) > 3 and not any(map(str.islower, words))


def _ends_sentence(text: str, start: int, stop: re.Match[str]) -> bool:
    marks, position = stop[1], stop.start()
    if marks is None:
        return True
    after = _WORDS_AFTER.match(text, stop.end())
    if not stop[2] or after is None or text[stop.end()] in ".,;:!?)":
        return False
    if _in_short_bracket(text, position, stop.end()):
        return False
    following, dot, second = after.groups()
    before = _WORD_BEFORE.search(text, max(start, position - 12), position)
    word = before[0] if before else ""
    shortened = word in _SOMETIMES_LAST or _DOTTED.fullmatch(word) is not None
    if following.islower():
        # Only someone who writes without capitals starts a sentence in lower case.
        plain = len(marks) == 1 and stop.end(1) == stop.start(2) and text[start].islower()
        if not plain or shortened or word == "etc":
            return False
    if marks != ".":
        return stop.end(1) == stop.start(2) or second not in _SPEECH_VERBS
    if word in _NEVER_LAST or _NUMBERING.fullmatch(text, start, position):
        return False
    if leads_on(text, position):
        return False
    if word == "etc":
        return text[stop.end()] != "("
    if not shortened or text[stop.end(1)] in "\"”’'":
        return True
    if following in _PERSONAL_TITLES:
        return position - start > len(word) + 4
    if dot and len(following) == 1:
        return False
    if following.lower() in _OPENING_WORDS and second.islower():
        return following.istitle()
    # "The U.S. Warns Iran" is a headline, and "The U.S." no sentence.
    headline = second.istitle() and following.lower() not in _OPENING_WORDS
    if headline or position - start <= len(word) + 4:
        return False
    if _opens_sentence(following):
        return True
    as_noun = len(word) > 2 and text.endswith(" the ", start, position - len(word))
    return as_noun and _is_subject(following, second)


def _in_short_bracket(text: str, start: int, end: int) -> bool:
    """Whether a stop is within a short form, as in `(Dy. CM)`."""
    opening = text.rfind("(", max(0, start - _SHORT_BRACKET), start)
    closing = text.find(")", opening, opening + _SHORT_BRACKET) if opening >= 0 else -1
    return closing > end


def _is_subject(word: str, following: str) -> bool:
    """`in the U.S. John stayed`, but not `in the U.S. Senate voted` or `the U.S. Ebola team`."""
    if not word.istitle() or word in _NATIONAL or not following.islower():
        return False
    if following in _AUXILIARIES or following in _SPEECH_VERBS or following.endswith("ed"):
        return True
    counts = usage(word)
    plural = word.endswith("s") and counts.lower > counts.title
    return plural and following not in TOOL_WORDS["en"] and not _NOUN_ENDING.search(following)


def _opens_sentence(word: str) -> bool:
    """Whether a word would hardly have its capital anywhere else."""
    if not word.istitle() or word == "I":
        return False
    counts = usage(word)
    return (word.lower() in _OPENING_WORDS and word != "May") or counts.lower > 15 * counts.title
