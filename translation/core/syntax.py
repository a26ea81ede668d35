"""The part that a mention plays in its English sentence, as far as the nearby words show it."""

import re
from dataclasses import dataclass

from expansion.core.text.words import TOOL_WORDS
from translation.core.languages.base import word_set
from translation.core.literals import MARKER
from translation.core.word_classes import verb_share

DEFINITE = word_set("the this that these those my your his her its our their whose")
INDEFINITE = word_set(
    "a an any some no each every another many several few other more such "
    "one two three four five six seven eight nine ten eleven twelve twenty thirty fifty hundred"
)
_DETERMINERS = DEFINITE | INDEFINITE
#: Words that begin or end a noun phrase, so that they neither modify a mention nor are modified.
_FUNCTION_WORDS = (TOOL_WORDS["en"] - _DETERMINERS - {"own", "same", "very"}) | word_set(
    "according including inside last like next outside today tomorrow versus yesterday alone"
)
#: A noun phrase after one of these is no subject.
_GOVERNORS = word_set(
    "about across against along among and around at behind between beyond by despite during for "
    "from in including inside into like near of on or over through to toward towards under upon "
    "via with within without"
)
_COPULAS = word_set("is was are were remains remain became becomes seems")
_AUXILIARIES = _COPULAS | word_set(
    "can cannot could did do does had has have may might must shall should will would"
)
_ADVERBS = word_set("also often still now never always already then just")
#: Past tenses that are nouns too.
_SAME_IN_THE_PAST = word_set("set cut put hit cost left spread split")
#: The second half of `UN-backed`, where it does not end in -ed.
_PARTICIPLES = word_set("led run made driven borne held built born grown wide")

_NEXT_WORD = re.compile(r" ([A-Za-z][\w'’-]*|\d)")
_WORDS_BEFORE = re.compile(r"(?:[\w'’.-]+\s+){1,5}$")
_SIMPLE_OPENING = re.compile(r"The [a-z]+ (?:(?:will|has|have|had) )?[a-z]+ (?:the |an? )?")
_LINK = re.compile(r"[-‑–]([a-z]+)")
_OWNS = re.compile(r"(?: (?!the |an? |which |who )[a-z]+){1,5}? (?:its|their|it (?=will|would|ha))")


@dataclass(frozen=True)
class Role:
    #: What opens its noun phrase, such as "the", "a" or "12"; empty when nothing does.
    determiner: str = ""
    #: An adjective stands before it: `the new API`.
    described: bool = False
    #: The participle that a hyphen joins to it: `backed` in `a UN-backed plan`.
    link: str = ""
    #: The words that it modifies or owns: `field office` in `the UN field office`.
    head: str = ""
    #: It is a subject, or else its head is.
    subject: bool = False
    #: That subject's verb is like `is`, or is soon followed by `its` or `their`.
    copula: bool = False
    owns: bool = False
    #: It is the object in a sentence such as `The ministry invited UNHCR`.
    simple_object: bool = False
    #: It is a subject, and an object follows its verb.
    transitive: bool = False
    past: bool = False
    #: `she` or `her` follows, so a title such as `the PM` is likely a woman's.
    woman: bool = False

    @property
    def indefinite(self) -> bool:
        return self.determiner in INDEFINITE or self.determiner[-1:].isdigit()

    @property
    def head_plural(self) -> bool:
        return _is_plural(self.head) or self.head.endswith(("staff", "personnel"))


def role(text: str, start: int, end: int, *, plural: bool, possessive: bool, title: bool) -> Role:
    """With `title`, a name after the mention is not its head: `CEO Ana Diaz`."""
    determiner, between, opener = _opening(MARKER.sub("", text[max(start - 100, 0) : start]))
    after = MARKER.sub("", text[end : end + 300])
    after = after.lower() if after.isupper() and len(after.split()) > 1 else after
    match = _LINK.match(after)
    link = match[1] if match and (match[1] in _PARTICIPLES or match[1].endswith("ed")) else ""
    after = after[len(link) + 1 :] if link else re.sub("^-(?=[a-z])", " ", after)
    governed = opener in _GOVERNORS
    head = ""
    if possessive or link or not (plural or (title and re.match(" [A-Z][a-z]", after))):
        head = _head(after, begun=possessive or bool(link), governed=governed, first=not opener)
    rest = after[len(head) + 1 :] if head else after
    following = [word for word in _words(rest) if word not in _ADVERBS and word[-2:] != "ly"]
    verb = following[0] if following else ""
    ended = bool(verb) and verb.islower() and verb not in _FUNCTION_WORDS | _DETERMINERS
    subject = not governed and (verb in _AUXILIARIES or (ended and not verb.endswith("ing")))
    # `The CEOs of the banks met`: a sentence opens with its subject.
    subject |= not opener and verb == "of" and "," not in text[:start]
    transitive = subject and following[1:] != [] and following[1] not in _FUNCTION_WORDS
    return Role(
        determiner,
        bool(between) and between[0].islower(),
        link,
        head,
        subject,
        subject and verb in _COPULAS,
        subject and bool(_OWNS.match(rest)),
        not head and _is_verb(opener) and bool(_SIMPLE_OPENING.fullmatch(text, 0, start)),
        transitive,
        verb.endswith("ed"),
        bool(re.search(r"\b(?:she|her|herself)\b", rest)),
    )


def _words(text: str) -> list[str]:
    """The words that the text begins with, up to its first punctuation mark."""
    found, position = [], 0
    while match := _NEXT_WORD.match(text, position):
        found.append(match[1])
        position = match.end()
    return found


def _is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is"))


def _is_verb(word: str) -> bool:
    past = word.islower() and bool(re.search(r"(?<!\bb)(?:(?<!e)ed|agreed)$", word))
    return past or word in _AUXILIARIES or (verb_share(word) > 0.6 and word not in _FUNCTION_WORDS)


def _head(after: str, *, begun: bool, governed: bool, first: bool) -> str:
    """The nouns and adjectives that follow. With `begun`, the first word is known to be one."""
    words, taken = _words(after), list[str]()
    for i, word in enumerate(words[:4]):
        following = words[i + 1] if i + 1 < len(words) else ""
        has_object = following in _DETERMINERS or following.isdigit()
        if word.lower() in _FUNCTION_WORDS | _DETERMINERS or word.isdigit() or word in _AUXILIARIES:
            if not (begun and not i and following and word in ("next", "last")):
                break
        elif i or not begun:
            may_be_verb = verb_share(word) > 0 and (_is_plural(word) or word in _SAME_IN_THE_PAST)
            only_verb = first and not any(map(_is_verb, re.findall(r"\w+", after)[i + 1 :]))
            # After a preposition, `calls` and `offers` are nouns.
            verb = _is_verb(word) and not (governed and may_be_verb and verb_share(word) < 1)
            only_verb &= following in _FUNCTION_WORDS or verb_share(following) < 0.3
            verb |= may_be_verb and not governed and (has_object or only_verb)
            adverb = word.endswith("ly") and not word.endswith(("supply", "mbly", "family"))
            if verb or adverb or (word.endswith("ing") and has_object):
                break
        taken.append(word)
        if _is_plural(word):
            break
    return " ".join(taken)


def _opening(before: str) -> tuple[str, list[str], str]:
    """The determiner, the words between it and the mention, and the word before them all."""
    match = _WORDS_BEFORE.search(before)
    words = match[0].split() if match else []
    if number := re.search(r"\d+$", before):
        words = [number[0]]
    determiner, between = "", list[str]()
    while words:
        word = words.pop()
        lower = word.lower()
        # More often than not, `that` opens a clause.
        if lower in _FUNCTION_WORDS or lower == "that" or _is_verb(word):
            return determiner, between, lower
        if determiner:
            return determiner, between, "" if lower in _DETERMINERS else lower
        if re.fullmatch(r"(?!(?:t?here|it|that)\W)[\w.]+['’]s", lower):
            determiner = "the"
        elif lower in _DETERMINERS or lower[-1].isdigit():
            determiner = lower
        else:
            between.append(lower if not words else word)
    return determiner, between, ""
