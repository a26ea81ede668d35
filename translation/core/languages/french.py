"""French: articles by gender and number, their contractions, and elision."""

import regex

from translation.core.languages.base import Language, Phrase, fold, word_set

#: Each determiner as masculine, feminine, before a vowel, and plural.
_THE = ("le ", "la ", "l'", "les ")
_OF_THE = ("du ", "de la ", "de l'", "des ")
_TO_THE = ("au ", "à la ", "à l'", "aux ")
_IN = ("au ", "en ", "en ", "aux ")
_PARADIGMS = {
    **{form.strip(): forms for forms in (_THE, _OF_THE, _TO_THE) for form in forms},
    **dict.fromkeys(("ce", "cette", "cet", "ces"), ("ce ", "cette ", "cet ", "ces ")),
    **dict.fromkeys(("son", "sa", "ses"), ("son ", "sa ", "son ", "ses ")),
    **dict.fromkeys(("mon", "ma", "mes"), ("mon ", "ma ", "mon ", "mes ")),
    **dict.fromkeys(("un", "une"), ("un ", "une ", "", "des ")),
}
_LAST_WORD = regex.compile(r"(?i)(?<![\w-])((?:de |à )(?:la |l['’] ?)|\w+['’] ?|\w+ )$")
_ELIDED = {"de": "d'", "que": "qu'", "lorsque": "lorsqu'", "puisque": "puisqu'"}
_UNELIDED = {short: full for full, short in _ELIDED.items()}
_MUTE_H = regex.compile(r"h(?:[uy]|ab|[eo](?:p|ur|b|m|r[ai]|l|x|t)|i[sv])")
#: After these a noun phrase begins, so a name needs its article.
_OPENERS = word_set(
    "et ou mais que lorsque puisque si comme quand car donc où par pour avec sans dans sur sous "
    "contre entre vers chez selon après avant depuis devant malgré dont envers via ni"
)
_NO_NOUNS = _OPENERS | word_set("à en est sont leur leurs notre nos votre vos chaque plusieurs")
_CLAUSE_START = regex.compile(r"(?:^|[,;:.!?—–] )(?:[«“\"] ?)?$")
_SUBJECT = regex.compile(r"(?i)(?:^[«“\" ]*|, |\bque |\bqui )(?P<article>les |l[ea] |l['’]|)$")
_ENDING = regex.compile(r"(?<=.{3})(?:(?<=n)nes?|es?|s|x)$")
_WORDINGS = {
    "<": r"moins|inferieur|sous|au plus|jusqu|maxim",
    ">": r"plus|superieur|dessus|dela|au moins|depass|minim",
    "~": "environ|pres de|quelque|approx",
    "±": "plus ou moins",
    "-": "moins|zero",
    "%": "pour ?cent",
    "1/2": "demi|moitie",
    "1/3": "tiers",
    "2/3": "tiers",
    "1/4": "quart",
    "3/4": "quarts",
    "time": "heure|midi|minuit",
    "celsius": "degre",
    "fahrenheit": "degre",
    "mile": "mille|mile",
    "negation": (
        r"\b(?:ne|n|pas|non|ni|sans|aucun\w*|jamais|rien|nul\w*|sauf|faute|avant)\b"
        r"|\b(?:in|im|ill|irr)\w{4,}(?:ble|u|ue|e|ee|ant|ante|al|ale)s?\b|interdi|refus|absen|manqu"
        r"|ignor|evit|depourvu|cess|gratuit|insu|\bpeu\b|mauvais|au moins"
    ),
    **{
        str(number): words
        for numbers, words in (
            ((3, 13, 30), "trois|treiz|trent|tri"),
            ((4, 14, 40, 80, 90), "quatr|quatorz|quarant|nonant"),
            ((5, 15, 50), "cinq|quinz"),
            ((6, 16, 60, 70), "six|seiz|soixant|septant"),
            ((7, 17), "sept"),
            ((8, 18), "huit"),
            ((9, 19), "neu[fv]"),
            ((10, 11, 12, 20), "di[xz]|onz|douz|vingt|midi|decenn"),
            ((100, 1000), "cent|mill|siecle"),
        )
        for number in numbers
    },
}


def _elides(text: str) -> bool:
    start = fold(text)
    if text.split()[0].isupper() and start[0] in "hy":
        return False
    return start[0] in "aeiouœ" or bool(_MUTE_H.match(start))


def _agree(forms: tuple[str, str, str, str], phrase: Phrase) -> str:
    masculine, feminine, before_vowel, plural = forms
    if phrase.gender.endswith("p"):
        return plural
    if before_vowel and _elides(phrase.text) and (phrase.gender, feminine) != ("f", "cette "):
        return before_vowel
    return feminine if phrase.gender == "f" else masculine


def _needs_article(phrase: Phrase) -> bool:
    """Unlike English, French gives one to a common noun that stands for its kind."""
    return bool(phrase.gender) and (phrase.proper or (phrase.definite and not phrase.modifier))


def _lead(word: str, phrase: Phrase) -> str | None:
    """What replaces the word before the phrase; None to leave it."""
    word = _UNELIDED.get(word, word)
    named = phrase.proper and phrase.gender
    if word in _PARADIGMS:
        forms = _PARADIGMS[word]
        if phrase.gender or (_elides(phrase.text) and word in map(str.strip, forms[:2])):
            return _agree(forms, phrase)
        return forms[0] if word.endswith("'") and not _elides(phrase.text) else None
    if named and word in ("de", "à", "en"):
        return _agree({"de": _OF_THE, "à": _TO_THE, "en": _IN}[word], phrase)
    if named and (word in _OPENERS or not phrase.modifier):
        return f"{word} {_agree(_THE, phrase)}"
    if _needs_article(phrase) and word == "à":
        return _agree(_TO_THE, phrase)
    if _needs_article(phrase) and word in _OPENERS - {"sans", "par", "comme"}:
        return f"{word} {_agree(_THE, phrase)}"
    if named:
        return f"{word} {_agree(_OF_THE, phrase)}"
    if word in _ELIDED:
        return _ELIDED[word] if _elides(phrase.text) else f"{word} "
    if phrase.modifier and phrase.gender and phrase.text.islower() and word not in _NO_NOUNS:
        # An abbreviation can follow its noun directly (les outils IA), but words cannot.
        return f"{word} d'" if _elides(phrase.text) else f"{word} de "
    return None


class French(Language):
    wordings = _WORDINGS

    def insert(self, before: str, phrase: Phrase) -> tuple[str, str]:
        last = _LAST_WORD.search(before)
        if last:
            old = last[1]
            lead = _lead(old.strip().lower().replace("’", "'"), phrase)
            if lead is None:
                return before, phrase.text
            before = before[: last.start()]
            if lead.startswith(old.lower()):
                lead = old + lead[len(old) :]
            elif old[0].isupper():
                lead = lead.capitalize()
        elif _needs_article(phrase) and _CLAUSE_START.search(before):
            lead = _agree(_THE, phrase)
            lead = lead if regex.search(r"[\w\0]", before) else lead.capitalize()
        else:
            return before, phrase.text
        curly = "’" in before or (last and "’" in last[1])
        return before + (lead.replace("'", "’") if curly else lead), phrase.text

    def misfits(self, before: str, phrase: Phrase) -> bool:
        """The slot is a subject that the engine took to be of another number."""
        subject = _SUBJECT.search(before)
        if not subject or not phrase.gender or phrase.modifier:
            return False
        return (subject["article"].lower() == "les ") != phrase.gender.endswith("p")

    def bare(self, phrase: str, *, proper: bool) -> str:
        phrase = regex.sub(r"(?i)^(?:l[ea] |les |l['’]|une? )(?=.)", "", phrase)
        if proper or phrase[1:2].isupper():
            return phrase[0].upper() + phrase[1:]
        return phrase[0].lower() + phrase[1:]

    def stem(self, word: str, exact: bool) -> str:
        return word if exact else _ENDING.sub("", word)

    def stems(self, word: str, exact: bool) -> set[str]:
        return {word, self.stem(word, exact)}
