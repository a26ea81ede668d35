"""Units in, checked and scored candidates out, for as few engine calls as possible."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from translation.core import languages, literals, selectors
from translation.core import style as styles
from translation.core.engines.base import Engine, EngineError
from translation.core.lm import LanguageModel
from translation.core.meaning import Target
from translation.core.methods import METHODS, Draft, Sentence
from translation.core.results import Candidate, Outcome
from translation.core.units import Unit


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
        self.use_terms = use_terms

    def translate(self, units: Sequence[Unit]) -> list[Outcome]:
        """One outcome for each unit. The engine gets one batch, and a second only for MIX."""
        sentences = [
            Sentence(unit, self.language, self.engine.placeholder, self.style, self.use_terms)
            for unit in units
        ]
        answers: dict[str, str] = {}
        self._ask((source for sentence in sentences for source in sentence.sources()), answers)
        targets = [sentence.targets(answers) for sentence in sentences]
        drafts = [_drafts(s, t, answers) for s, t in zip(sentences, targets, strict=True)]

        if self.selector == "default":
            plans = {i: plan for i, d in enumerate(drafts) if (plan := selectors.mixed_plan(d))}
            self._ask((sentences[i].source(plan) for i, plan in plans.items()), answers)
            for i, plan in plans.items():
                drafts[i].append(sentences[i].draft("MIX", plan, targets[i], answers))
        return [self._choose(candidates) for candidates in drafts]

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

    def _choose(self, drafts: list[Draft]) -> Outcome:
        candidates = [self._scored(draft) for draft in drafts]
        by_paper = selectors.paper([c for c in candidates if c.method != "MIX"]).method
        if len(drafts) == 1:
            return Outcome((*candidates,), "LT", "The sentence has no abbreviation.", "LT")
        if self.selector == "paper":
            reason = "It has the highest language model score of the usable candidates."
            if self.model is None:
                reason = "There is no language model, so the first usable candidate was taken."
            if not any(draft.usable for draft in drafts):
                reason = selectors.explain(drafts[0], drafts[0])
            unscored = (replace(candidate, score=candidate.lm_score) for candidate in candidates)
            return Outcome((*unscored,), by_paper, reason, by_paper)
        chosen = selectors.default(drafts, [candidate.score or 0.0 for candidate in candidates])
        shown = (c for c in candidates if c.method != "MIX" or chosen.method == "MIX")
        return Outcome((*shown,), chosen.method, selectors.explain(chosen, drafts[0]), by_paper)

    def _scored(self, draft: Draft) -> Candidate:
        total, per_token = self.model.score(draft.text) if self.model else (None, None)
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


def _drafts(sentence: Sentence, targets: list[Target], answers: dict[str, str]) -> list[Draft]:
    methods = METHODS if sentence.unit.readings else METHODS[:1]
    drafts = [sentence.draft(m, sentence.plan(m), targets, answers) for m in methods]
    if sentence.slots and not drafts[2].usable:
        retry = sentence.mended(drafts[0], targets, force=not any(d.usable for d in drafts))
        if retry and retry.usable:
            drafts[2] = retry
    return drafts
