"""What became of a mention in a translation. The reference, not the ranker, says what it means."""

from dataclasses import dataclass
from typing import Literal

from expansion.core.analysis import Reading
from expansion.core.glossary import Expansion
from translation.core.checks.mentions import forms, resembles
from translation.core.languages import Language

Fate = Literal["right", "wrong", "latin", "dropped", "unconfirmed"]


@dataclass(frozen=True)
class Judge:
    """For one mention and the reference translation of its line."""

    reading: Reading
    reference: str
    language: Language
    #: The engine's translation of the expansion, which stands in where no term is stored.
    phrase: str = ""

    def fate(self, output: str) -> Fate:
        chosen = self.reading.expansion
        rivals = [option.expansion for option in self.reading.options]
        meanings = [meaning for meaning in (chosen, *rivals) if meaning]
        said = [meaning for meaning in meanings if self._says(output, meaning)]
        meant = [meaning for meaning in meanings if self._says(self.reference, meaning)]
        if chosen and self.reading.basis == "defined":
            meant.append(chosen)
        if any(meaning in meant for meaning in said):
            return "right"
        if said and meant:
            return "wrong"
        if said:
            # Translators often word a term in their own way, or keep the abbreviation.
            return "right" if self._worded_alike(said[0]) else "unconfirmed"
        for form in self._abbreviations():
            if self._has(output, form):
                is_latin = form.isascii()
                if self._has(self.reference, form) and (self.language.latin or not meant):
                    return "right"
                return "latin" if is_latin else "unconfirmed"
        return "dropped"

    def _abbreviations(self) -> list[str]:
        name = self.reading.mention.abbreviation
        return [name, self.language.transliterate(name)]

    def _has(self, text: str, form: str) -> bool:
        return bool(self.language.find(form, text))

    def _wordings(self, meaning: Expansion) -> list[str]:
        term = meaning.terms.get(self.language.code)
        # The abbreviation itself stands for all of its meanings, so it shows none of them.
        return [
            form
            for form in (forms(term) if term else [])
            if form != self.reading.mention.abbreviation
        ]

    def _says(self, text: str, meaning: Expansion) -> bool:
        if any(self._has(text, form) for form in self._wordings(meaning)):
            return True
        own = meaning == self.reading.expansion and bool(self.phrase)
        return own and resembles(self.phrase, text, self.language)

    def _worded_alike(self, meaning: Expansion) -> bool:
        wordings = self._wordings(meaning)
        return any(resembles(form, self.reference, self.language) for form in wordings)
