"""Whether people say an abbreviation as a word or letter by letter."""

import re

_ONSET = "[BCFGPS]L|[BCDFGKPT]R|[CGKPSTW]H|[DKST]W|S[CKMNPT]|S[CPT]R|[CPT]HR|[B-DF-HJ-NP-TV-Z]"
_CODA = (
    "(?:[LR][BCDFGKMNPT]|M[BP]|N[CDGKT]|[CFPS]T|[CGPST]H|CK|S[CKP]|FF|LL|ZZ|[BCDFGK-NP-TVWXZ])S?"
    "|[LNR]X"
)
_VOWELS = "[AEIOU]{1,2}|(?<=[^AEIOU])Y|[AEO]Y"
#: A last L or R can be a syllable of its own, as in `TOEFL`.
_SYLLABLES = re.compile(f"(?:(?:{_ONSET})?(?:{_VOWELS})(?:{_CODA})?)+(?:(?<=[BCFGKPT])[LR])?")
#: Shapes that could be said but hardly ever are: `USDA`, `IAEA`, `IEEE`, `AARP`.
_AWKWARD = re.compile(
    r"^[AEIOUY](?![CPST]H)[^AEIOU]{2}[AEIOU]$|^[AEIOU]+$|(.)\1\1|^([AEIOU])\2|II|UU|^[AEIOU]{3}"
)
_LONGEST = 16


def is_pronounced(letters: str) -> bool:
    """Four letters or more that fall into English syllables. Three only if written as a word."""
    shortest = 3 if letters.istitle() else 4
    upper = letters.upper()
    return (
        shortest <= len(upper) <= _LONGEST
        and not _AWKWARD.search(upper)
        and _SYLLABLES.fullmatch(upper) is not None
    )
