"""The part that a mention plays in its English sentence, as far as the nearby words show it."""

import re
from dataclasses import dataclass
from itertools import count

from expansion.core.text.words import TOOL_WORDS
from translation.core.languages.base import word_set
from translation.core.literals import MARKER
from translation.core.word_classes import verb_share

DEFINITE = word_set("the this that these those my your his her its our their whose")
_UNITS = "one two three four five six seven eight nine ten eleven twelve"
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
_NUMBERS = dict(zip(f"{_UNITS} {_TEENS}".split(), count(1))) | dict(
    zip(_TENS.split(), count(20, 10))
)
INDEFINITE = word_set("a an any some no each every another many several few other more such").union(
    _NUMBERS
)
_DETERMINERS = DEFINITE | INDEFINITE
#: A noun phrase after one of these is no subject.
_GOVERNORS = word_set(
    "about across against along among and around at behind between beyond by despite during for "
    "from in including inside into like near of on or over through to toward towards under upon "
    "via with within without"
)
#: Words that begin or end a noun phrase, so that they neither modify a mention nor are modified.
_FUNCTION_WORDS = (TOOL_WORDS["en"] - _DETERMINERS - {"own", "same", "very"}) | _GOVERNORS
_FUNCTION_WORDS |= word_set("according last next outside today tomorrow versus yesterday alone")
_COPULAS = word_set("is was are were remains remain became becomes seems")
_AUXILIARIES = _COPULAS | word_set(
    "can cannot could did do does had has have may might must shall should will would"
)
_ADVERBS = word_set("also often still now never always already then just")
_PLURALS_WITHOUT_S = ("staff", "personnel", "children", "people", "women")
#: Past tenses that are nouns too.
_SAME_IN_THE_PAST = word_set("set cut put hit cost left spread split")
#: The second half of `UN-backed`, where it does not end in -ed.
_PARTICIPLES = word_set(
    "led run made driven borne held built born grown wide "
    "positive negative free specific compliant compatible resistant dependent"
)

_NEXT_WORD = re.compile(r" ([A-Za-z][\w'’-]*|\d)")
_WORDS_BEFORE = re.compile(r"(?:(?:\d{1,3}(?:,\d{3})+|[\w'’.-]+)\s+){1,5}$")
_SIMPLE_OPENING = re.compile(r"The [a-z]+ (?:(?:will|has|have|had) )?[a-z]+ (?:the |an? )?")
_LINK = re.compile(r"[-‑–]([a-z]+)")
_OWNS = re.compile(r"(?: (?!the |an? |which |who )[a-z]+){1,5}? (its|their|it (?=will|would|ha))")
#: What may stand between a subject and its verb: a second subject, or a clause between commas.
_SECOND_SUBJECT = re.compile(r" and (?:the )?[A-Z][\w.-]*(?: [A-Z]\w*){0,3}")
_ASIDE = re.compile(r", (?:which|who) [^,]{1,150},")
_RELATIVE = re.compile(r",? (?:which|who) | that (?=(?:is|was|are|were|has|have|\w+ed) )")
_OWNER = re.compile(r"(?!(?:t?here|it|that)\W)[\w.]+(?:['’]s|s['’])")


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
    #: That subject's verb is like `is` before an adjective; `its` or `their` soon follows.
    copula: bool = False
    owns: bool = False
    #: It is the object in a sentence such as `The ministry invited UNHCR`.
    simple_object: bool = False
    #: It is a subject, and an object follows its verb.
    transitive: bool = False
    past: bool = False
    #: `she` or `her` follows, so a title such as `the PM` is likely a woman's.
    woman: bool = False
    #: Another noun owns it: `the hospital's ICU`, `the ICU of the hospital`.
    owned: bool = False
    #: `which` or `who` follows it.
    relative: bool = False
    #: It follows a verb, and is no subject.
    object: bool = False

    @property
    def count(self) -> int:
        """The number before it; 0 for none, and for a year."""
        if re.fullmatch(r"(?!(?:19|20)\d\d$)\d[\d,]{0,14}", self.determiner):
            return int(self.determiner.replace(",", ""))
        return _NUMBERS.get(self.determiner, 0)

    @property
    def indefinite(self) -> bool:
        return self.determiner in INDEFINITE or self.determiner[-1:].isdigit()

    @property
    def head_plural(self) -> bool:
        return _is_plural(self.head) or self.head.endswith(_PLURALS_WITHOUT_S)


def role(text: str, start: int, end: int, *, plural: bool, possessive: bool, title: bool) -> Role:
    """With `title`, a name after the mention is not its head: `CEO Ana Diaz`."""
    determiner, between, opener = _opening(MARKER.sub("", text[max(start - 100, 0) : start]))
    owned = determiner == "'s"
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
    owned |= bool(re.match(" of (?:the |an? |[A-Z][a-z])", rest))
    relative = bool(_RELATIVE.match(rest))
    shared = None if opener else _SECOND_SUBJECT.match(rest)
    if skipped := shared or _ASIDE.match(rest):
        rest = rest[skipped.end() :]
    following = [word for word in _words(rest) if word not in _ADVERBS and word[-2:] != "ly"]
    verb = following[0] if following else ""
    ended = bool(verb) and verb.islower() and verb not in _FUNCTION_WORDS | _DETERMINERS
    subject = not governed and (verb in _AUXILIARIES or (ended and not verb.endswith("ing")))
    subject &= not shared or _is_verb(verb)
    # `The CEOs of the banks met`: a sentence opens with its subject.
    subject |= not opener and verb == "of" and "," not in text[:start]
    transitive = subject and following[1:] != [] and following[1] not in _FUNCTION_WORDS
    owner = _OWNS.match(rest) if subject and not shared else None
    return Role(
        "the" if determiner == "'s" else determiner,
        bool(between) and between[0].islower(),
        link,
        head,
        subject,
        subject and verb in _COPULAS and _DETERMINERS.isdisjoint(following[1:2]),
        bool(owner and (plural or owner[1] != "their")),
        not head and _is_verb(opener) and bool(_SIMPLE_OPENING.fullmatch(text, 0, start)),
        transitive and not shared,
        verb.endswith("ed"),
        bool(re.search(r"\b(?:she|her|herself)\b", rest)),
        owned and not head,
        relative and not head,
        not (head or subject) and _is_verb(opener) and opener not in _AUXILIARIES,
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
            # `The IAEA inspects the plant`, with a verb that is too rare to be listed.
            verb |= first and word.islower() and following in ("the", "a", "an", "its")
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
        if _OWNER.fullmatch(lower):
            determiner = "'s"
        elif lower in _DETERMINERS or lower[-1].isdigit():
            determiner = lower
        else:
            between.append(lower if not words else word)
    return determiner, between, ""
