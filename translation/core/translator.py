"""Units in, checked and scored candidates out, for as few engine calls as possible."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from translation.core import languages, literals, selectors
from translation.core import style as styles
from translation.core.engines.base import Engine, EngineError
from translation.core.lm import LanguageModel
from translation.core.methods import METHODS, Draft, Sentence
from translation.core.results import Candidate, Outcome
from translation.core.terms import Settings
from translation.core.units import Unit

_NO_MENTION = "The sentence has no abbreviation."
_MOST_FLUENT = "It has the highest language model score of the usable candidates."
_NO_MODEL = "There is no language model, so the first usable candidate was taken."


class Translator:
    def __init__(
        self,
        engine: Engine,
        language: str,
        model: LanguageModel | None,
        *,
        selector: str = "default",
        style: str = "short",
        use_terms: bool = True,
    ) -> None:
        for kind, name, names in (
            ("selector", selector, selectors.NAMES),
            ("style", style, styles.NAMES),
        ):
            if name not in names:
                raise ValueError(f"There is no {kind} “{name}”. Choose from {', '.join(names)}.")
        self.engine = engine
        self.language = languages.get(language)
        self.model = model
        self.selector = selector
        self.style = style
        self._settings = Settings(self.language, style, use_terms, engine.placeholder)

    def translate(self, units: Sequence[Unit]) -> list[Outcome]:
        """One outcome for each unit. The engine gets one batch, and a second only for MIX."""
        answers: dict[str, str] = {}
        sentences = [Sentence(unit, self._settings, answers) for unit in units]
        self._ask((source for sentence in sentences for source in sentence.sources()), answers)
        drafts = [_drafts(sentence, self.language) for sentence in sentences]
        if self.selector == "paper":
            return [self._by_paper(*each) for each in drafts]

        pools = [[*four, *filter(None, [mended])] for four, mended in drafts]
        mixes = [
            (sentence, plan, pool)
            for sentence, pool in zip(sentences, pools, strict=True)
            if (plan := selectors.mixed_plan(pool, self._best(pool)))
        ]
        self._ask((sentence.source(plan) for sentence, plan, _ in mixes), answers)
        for sentence, plan, pool in mixes:
            pool.append(sentence.draft("MIX", plan))
        return [
            self._outcome(four, self._best(pool))
            for (four, _), pool in zip(drafts, pools, strict=True)
        ]

    def _ask(self, sources: Iterable[str], answers: dict[str, str]) -> None:
        template = self.engine.placeholder
        shielded = []
        for source in sources:
            if source in answers:
                continue
            # Engines make words up for a line that has none, such as `***` or `12`.
            answers[source] = source
            if literals.has_prose(source):
                shielded.append(literals.shield(source, template))
        new = list(dict.fromkeys(each.text for each in shielded))
        outputs = self.engine.translate(new, self.language.code) if new else []
        if len(outputs) != len(new):
            raise EngineError(
                f"The engine {self.engine.name} returned {len(outputs)} translations "
                f"for {len(new)} sentences."
            )
        tidied = dict(zip(new, map(self.language.tidy, outputs), strict=True))
        for each in shielded:
            answers[each.source] = literals.restore(
                each, tidied[each.text], template, self.language
            )

    def _best(self, drafts: Sequence[Draft]) -> Draft:
        if len(drafts) == 1:
            return drafts[0]
        return selectors.default(drafts, lambda text: self._fluency(text)[1])

    def _outcome(self, four: Sequence[Draft], chosen: Draft) -> Outcome:
        # A mended sentence takes its method's place only when it is the choice.
        shown = {draft.method: self._scored(draft) for draft in four}
        by_paper = selectors.paper([*shown.values()]).method
        if chosen not in four:
            shown[chosen.method] = self._scored(chosen)
        reason = selectors.explain(chosen, four[0]) if len(four) > 1 else _NO_MENTION
        return Outcome((*shown.values(),), chosen.method, reason, by_paper)

    def _by_paper(self, four: Sequence[Draft], mended: Draft | None) -> Outcome:
        if len(four) == 1 or not any(draft.usable for draft in four):
            return self._outcome(four, self._best([*four, *filter(None, [mended])]))
        candidates = tuple(replace(c, score=c.lm_score) for c in map(self._scored, four))
        choice = selectors.paper(candidates).method
        return Outcome(candidates, choice, _MOST_FLUENT if self.model else _NO_MODEL, choice)

    def _fluency(self, text: str) -> tuple[float, float] | tuple[None, None]:
        return self.model.score(text) if self.model else (None, None)

    def _scored(self, draft: Draft) -> Candidate:
        total, per_token = self._fluency(draft.text)
        return Candidate(
            draft.method,
            draft.source,
            draft.text,
            total,
            per_token,
            draft.problems,
            draft.inserted,
            selectors.score(draft, per_token),
        )


def _drafts(sentence: Sentence, language: languages.Language) -> tuple[list[Draft], Draft | None]:
    """The paper's candidates, and LT's sentence with its faulty mentions mended."""
    methods = METHODS if sentence.unit.readings else METHODS[:1]
    four = [sentence.draft(method, sentence.plan(method)) for method in methods]
    mended = sentence.mend(four[0], force=not any(draft.usable for draft in four))
    # In another script, what an engine builds around an English abbreviation is no better than
    # what it builds around a placeholder, so there mending is only the retry.
    if mended and not language.latin:
        least = min(map(selectors.expected_cost, four))
        mended = mended if selectors.expected_cost(mended) < least else None
    return four, mended
