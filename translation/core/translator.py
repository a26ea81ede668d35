"""Units in, checked and scored candidates out, for as few engine calls as possible."""

from collections.abc import Sequence
from dataclasses import replace

from translation.core import languages, selectors
from translation.core import style as styles
from translation.core.asking import Answers
from translation.core.checks import catalogue
from translation.core.engines.base import Engine
from translation.core.lm import LanguageModel
from translation.core.methods import METHODS, Draft, Sentence
from translation.core.results import Candidate, Method, Outcome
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
        self._settings = Settings(
            self.language, style, use_terms, engine.placeholder, engine.reads_gender
        )

    def translate(self, units: Sequence[Unit], *, all_methods: bool = True) -> list[Outcome]:
        """One outcome for each unit.

        Without `all_methods`, the engine is asked for the other candidates only where they could
        change the choice. The paper's selector always needs them.
        """
        answers = Answers(self.engine, self.language)
        sentences = [Sentence(unit, self._settings, answers) for unit in units]
        everything = all_methods or self.selector == "paper"
        first = METHODS if everything else METHODS[:1]
        answers.ask(source for sentence in sentences for source in _sources(sentence, first))
        pools = [_plain(sentence) for sentence in sentences]
        settled = [selectors.is_settled(pool[-1]) for pool in pools]
        mentioned = [i for i, sentence in enumerate(sentences) if sentence.has_mentions]
        wider = [i for i in mentioned if everything or not settled[i]]
        answers.ask(source for i in wider for source in _sources(sentences[i], METHODS))
        for i in wider:
            pools[i] = _all(sentences[i], pools[i][0], pools[i][-1] if settled[i] else None)
        if self.selector == "default":
            plans = {i: selectors.mixed_plan(pools[i], self._best(pools[i])) for i in wider}
            mixes = {i: plan for i, plan in plans.items() if plan}
            answers.ask(sentences[i].source(plan) for i, plan in mixes.items())
            for i, plan in mixes.items():
                pools[i].append(sentences[i].mixed(plan, pools[i]))
        spared = set(mentioned) - set(wider)
        return [self._outcome(pool, complete=i not in spared) for i, pool in enumerate(pools)]

    def _best(self, pool: Sequence[Draft]) -> Draft:
        """When none is usable, the choice stays with LT or with what can at least be read."""
        readable = [draft for draft in pool if not any(p.fatal for p in draft.faults)]
        among = [draft for draft in pool if draft.usable] or readable or pool[:1]
        return max(among, key=lambda d: selectors.score(d, self._fluency(d.text)[1]))

    def _outcome(self, pool: Sequence[Draft], *, complete: bool) -> Outcome:
        code = self.language.code
        own = [draft for draft in pool if not draft.mended and draft.method != "MIX"]
        shown = {draft.method: self._scored(draft) for draft in own}
        styled = _in_house_style(own, [*shown.values()])
        by_paper = selectors.paper(styled or [*shown.values()]).method
        if self.selector == "paper" and len(own) > 1 and styled:
            candidates = tuple(replace(c, score=c.lm_score) for c in styled)
            reason = _MOST_FLUENT if self.model else _NO_MODEL
            return Outcome(candidates, by_paper, reason, by_paper, language=code)
        chosen = self._best(pool)
        # A mended sentence takes its method's place only when it is the choice.
        if chosen.mended or chosen.method == "MIX":
            shown[chosen.method] = self._scored(chosen)
        reason = _NO_MENTION if complete and len(own) == 1 else selectors.explain(chosen, pool[0])
        return Outcome((*shown.values(),), chosen.method, reason, by_paper, complete, code)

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


def _sources(sentence: Sentence, methods: Sequence[Method]) -> list[str]:
    return [*(sentence.source(sentence.plan(method)) for method in methods), *sentence.phrases()]


def _plain(sentence: Sentence) -> list[Draft]:
    """LT, and after it LT mended if it can be."""
    plain = sentence.draft("LT", sentence.plan("LT"))
    return [plain, *filter(None, [sentence.mend(plain)])]


def _all(sentence: Sentence, plain: Draft, settled: Draft | None) -> list[Draft]:
    """The paper's four candidates, then LT and ETC with their faulty mentions mended."""
    others = (sentence.draft(method, sentence.plan(method)) for method in METHODS[1:])
    four = sentence.compared([plain, *others])
    force = not any(draft.usable for draft in four)
    mended = settled if settled and settled.mended else sentence.mend(four[0], force=force)
    return [*four, *filter(None, [mended, sentence.mend(four[1])])]


def _in_house_style(drafts: Sequence[Draft], candidates: list[Candidate]) -> list[Candidate]:
    """The candidates, with those that break the house style ruled out; none if all are out."""
    result = []
    for draft, candidate in zip(drafts, candidates, strict=True):
        breaches = [
            problem
            for finding in draft.findings
            for problem in finding.problems
            if catalogue.STYLE.among([problem])
            or (finding.slot.must_expand and finding.verdict == "faulty")
        ]
        problems = (replace(p, fatal=p.fatal or p in breaches) for p in candidate.problems)
        result.append(replace(candidate, problems=(*problems,)))
    return result if any(not any(p.fatal for p in c.problems) for c in result) else []
