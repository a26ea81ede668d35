"""Telling when an engine's answer is no translation at all: the English, a refusal or chatter."""

import re

from expansion.core.text.lexicon import usage
from translation.core.checks import catalogue
from translation.core.checks.catalogue import Problem
from translation.core.languages.base import fold, word_set, words
from translation.core.literals import LITERAL

#: Words that only English has, among the languages written in Latin letters.
_ONLY_ENGLISH = word_set(
    "the and you your this that with from cannot would should could have been are were they their "
    "what which please thanks thank sorry not it my our"
)
#: Spellings that show a word to be English and not French.
_ENGLISH_SPELLING = re.compile(
    r"(?:ed|y|ness|ful|ings)$|^(?:wh|th)|gh|ea(?!u)|ee|(?<![cz])oo|ow|wa|lth"
)
_CANNOT = (
    r"\bi (?:cannot|can t|can not|won t|will not|am unable|m unable|am not able|m not able)\b"
    r"|\bje (?:ne (?:peux|suis|pourrai|vais) (?:\w+ )?pas|ne puis|suis incapable)\b"
    r"|\b(?:لا (?:استطيع|يمكنني|اقدر|يسعني)|لن (?:استطيع|اتمكن)|لست قادر|يتعذر علي\b)"
)
#: What assistants say, as folded words; and the English that would make it a fair translation.
_CHATTER = (
    (
        r"^(?:\w+ ){0,3}(?:sorry|apologi[sz]e|desolee?|excuse[zr]?|عذرا|المعذرة|اسفة?|اعتذر)\b"
        r"(?<!مع اسف)",
        r"sorr|apolog|regret|afraid|excus|pardon|forgiv|unfortunat|sad|alas|oops|pity|shame|fear",
    ),
    (_CANNOT, r"\b(?:i|me|my|myself)\b|cannot|can['’]t|couldn|unable|impossible|no way"),
    (
        r"\b(?:as an ai|language model|en tant qu (?:ia|assistant|intelligence)|modele de langu?age"
        r"|(?:نموذج|كنموذج) (?:لغوي|لغة|ذكاء)|بصفتي (?:ذكاء|مساعد))",
        r"\bai\b|model|\bllms?\b|assist|artificial|help",
    ),
    (
        r"\b(?:here (?:is|s) (?:the|your|a) (?:\w+ )?translation|(?:text|sentence) (?:\w+ ){0,4}"
        r"translat|voici (?:la|votre|une) traduction|texte (?:\w+ ){0,3}tradui|(?:اليك|هذه هي|ها هي"
        r"|فيما يلي) (?:ال)?ترجمة|النص (?:\w+ ){0,3}ترجم)|^(?:translation|traduction|الترجمة) ",
        r"translat|interpret|subtitl|render|version",
    ),
    (
        r"\b(?:how can i (?:help|assist)|comment puis je vous aider|كيف (?:يمكنني|استطيع) مساعدتك)",
        r"help|assist|do for you|serv",
    ),
)


def no_translation(source: str, output: str, *, latin: bool) -> Problem | None:
    """`latin` says whether the target language is written in Latin letters."""
    source, output = LITERAL.sub(" ", source), LITERAL.sub(" ", output)
    if _is_chatter(source, output):
        return catalogue.CHATTER()
    return catalogue.UNTRANSLATED() if _is_english(source, output, latin) else None


def plain_words(text: str) -> list[str]:
    """Names and abbreviations rightly stay as they are, so only words in lower case count."""
    return [word for word, _ in words(text) if word.islower() and len(word) > 1]


def _is_chatter(source: str, output: str) -> bool:
    said = " ".join(fold(word) for word, _ in words(output))
    if any(
        re.search(kind, said) and not re.search(fair, source.lower()) for kind, fair in _CHATTER
    ):
        return True
    # English that the source does not have is the engine's own talk.
    own = set(said.split()) - {fold(word) for word, _ in words(source)}
    return len(own & _ONLY_ENGLISH) >= 2


def _is_english(source: str, output: str, latin: bool) -> bool:
    found = [word for word, _ in words(source) if len(word) > 1 and word[1:].islower()]
    plain = plain_words(source)
    kept = {fold(word) for word, _ in words(output)}
    # `Bank of America` and `Leonardo da Vinci` are names; `Annual Report` is not.
    linked = all(len(word) <= 3 and word.isalpha() for word in plain) and found[-1:] != plain[-1:]
    if not found or (linked and any(_is_name(word) for word in found)):
        return False
    if not latin and not any(word.isalpha() and not word.isascii() for word in kept):
        return True
    counted = plain if len(plain) >= 2 or not latin else found
    copied = [word.lower() for word in counted if fold(word) in kept]
    if len(copied) <= 0.7 * len(counted) or (not latin and len(plain) < 2):
        return False
    # French spells many words alike, so some word must be English and nothing else.
    spelled = len(copied) > 1 and any(map(_ENGLISH_SPELLING.search, copied))
    titled = len(plain) < 2 and any(fold(word) not in kept for word in found[:1] + plain)
    return not latin or (not titled and (spelled or not _ONLY_ENGLISH.isdisjoint(copied)))


def _is_name(word: str) -> bool:
    counts = usage(word)
    return word[0].isupper() and counts.lower * 3 <= counts.title
