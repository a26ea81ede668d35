"""The default ranker: a prior, retrieval and a sentence encoder, with fitted weights.

Every abbreviation gets a glance at its entries. Then their contexts are compared with the text,
and then the encoder reads the sentence. The last two steps are slow, so each has an allowance that
grows with the text, and is spent on the least sure first.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from expansion.core.analysis import Option
from expansion.core.embeddings import encoder
from expansion.core.glossary import HOUSEHOLD_NAME, Expansion
from expansion.core.rankers.base import SHOWN_EVIDENCE, Question, Ranker, Ranking
from expansion.core.rankers.default import features, senses
from expansion.core.rankers.default.candidates import Candidate, Topic, name_terms
from expansion.core.rankers.default.contest import Contest
from expansion.core.rankers.default.field import standing
from expansion.core.rankers.default.passage import around, pooled, shape_of
from expansion.core.rankers.default.weights import bundled_weights, is_vouched, scores, softmax
from expansion.core.rankers.document import Document
from expansion.core.variants import rewords

#: The most expansions of one abbreviation that are weighed against a text.
SHORTLIST = 16
#: Abbreviations whose contexts are compared: so many, and one more for every so many terms.
LOOKS, TERMS_PER_LOOK = 80, 100
#: The same for passages that the encoder reads.
READINGS, TERMS_PER_READING = 12, 1000
#: For someone who is typing: the abbreviations that get a look, and the expansions of each.
QUICK_LOOKS, QUICK_SHORTLIST = 6, 4
#: An answer this sure gains nothing from the next step.
SETTLED = 0.99
#: The answer is "unknown" when "none of these" has this much, or the best expansion this little.
UNKNOWN, TOO_LITTLE = 0.6, 0.25
#: The options that are shown with the words that speak for them.
EXPLAINED = 5

NO_ENCODER = (
    "The sentence encoder cannot be loaded, so expansions are less accurate. "
    "Restore the folder expansion/data/ranker from the release."
)


def shortlist(question: Question, document: Document) -> list[Expansion]:
    """The expansions worth weighing."""
    if question.closed or len(question.expansions) == 1:
        return list(question.expansions)

    def promise(expansion: Expansion) -> tuple[float, ...]:
        return (
            bool(question.prefer & expansion.glossaries),
            expansion.approved or expansion.times_confirmed > 0,
            max(standing(expansion), 2),
            sum(term in document.frequencies for term in name_terms(expansion.text)),
            standing(expansion),
            expansion.times_defined,
            expansion.times_used,
        )

    promising = sorted(question.expansions, key=promise, reverse=True)[:SHORTLIST]
    # A mined rewording would only take confidence from the better entry that it repeats.
    promising.sort(key=lambda e: (-standing(e), -e.times_defined, -len(e.text)))
    return [
        e
        for n, e in enumerate(promising)
        if features.is_described(e)
        or is_vouched(e, question)
        or e.times_confirmed
        or not any(rewords(e.abbreviation, e.text, better.text) for better in promising[:n])
    ]


@dataclass(frozen=True, eq=False)
class _Glance:
    question: Question
    expansions: Sequence[Expansion]
    probabilities: Sequence[float]

    @classmethod
    def at(cls, question: Question, document: Document, topic: Topic) -> "_Glance":
        expansions = shortlist(question, document)
        rows = features.at_a_glance(expansions, shape_of(document, question.mentions), topic)
        model = bundled_weights(question.closed, "glance")
        field = topic.field(question.mentions[0].abbreviation)
        odds = scores(question, expansions, rows, model, field)
        return cls(question, expansions, softmax(odds))

    @property
    def gain(self) -> float:
        """How much a closer look promises: the number of mentions that may be wrong."""
        doubt = 1 - max(self.probabilities[:-1])
        return 0.0 if self.question.defined else doubt * len(self.question.mentions)

    def leaders(self) -> Sequence[Expansion]:
        if not self.question.quick or self.question.closed:
            return self.expansions
        places = sorted(range(len(self.expansions)), key=lambda n: -self.probabilities[n])
        return [self.expansions[place] for place in places[:QUICK_SHORTLIST]]


class Default(Ranker):
    _without_encoder = False

    def notices(self) -> tuple[str, ...]:
        return (NO_ENCODER,) if self._without_encoder else ()

    def rank(self, document: Document, questions: Sequence[Question]) -> list[list[Ranking]]:
        if not questions:
            return []
        topic, quick = Topic(document), questions[0].quick
        glances = [_Glance.at(question, document, topic) for question in questions]
        looks = QUICK_LOOKS if quick else LOOKS + topic.size // TERMS_PER_LOOK
        promising = sorted(glances, key=lambda glance: -glance.gain)[:looks]
        if quick:
            promising = [glance for glance in promising if glance.gain > 1 - SETTLED]
        wholes = dict(zip(promising, self._contests(promising, document, topic), strict=True))

        readings = 0 if quick else READINGS + topic.size // TERMS_PER_READING
        allowance = iter(range(1, readings + 1))

        def reader() -> encoder.Encoder | None:
            return self._encoder() if next(allowance, 0) else None

        contests = {
            glance: senses.split(whole, document, reader)
            if _may_have_several_senses(whole)
            else [whole] * len(glance.question.mentions)
            for glance, whole in wholes.items()
        }
        distinct = list(dict.fromkeys(c for found in contests.values() for c in found))
        rankings = self._rankings(distinct, readings)
        return [
            [rankings[contest] for contest in contests[glance]]
            if glance in contests
            else [_ranking(glance.question, glance.expansions, glance.probabilities)]
            * len(glance.question.mentions)
            for glance in glances
        ]

    def _contests(
        self, glances: Sequence[_Glance], document: Document, topic: Topic
    ) -> list[Contest]:
        """For each abbreviation, its contest for all its mentions together."""
        profiles = iter(self.index.profiles([e for glance in glances for e in glance.leaders()]))
        return [
            Contest(
                glance.question,
                pooled([around(document, mention) for mention in glance.question.mentions]),
                [Candidate(expansion, next(profiles), topic) for expansion in glance.leaders()],
            )
            for glance in glances
        ]

    def _rankings(self, contests: Sequence[Contest], readings: int) -> dict[Contest, Ranking]:
        probabilities = {contest: contest.probabilities for contest in contests}
        least_sure = (
            contest
            for contest in sorted(contests, key=lambda contest: max(contest.probabilities))
            if contest.question.closed
            or not (contest.question.defined or max(contest.probabilities) >= SETTLED)
        )
        for contest in islice(least_sure, readings):
            if model := self._encoder():
                probabilities[contest] = contest.probabilities_with(model)
        return {contest: _explained(contest, found) for contest, found in probabilities.items()}

    def _encoder(self) -> encoder.Encoder | None:
        model = encoder.bundled()
        self._without_encoder = model is None
        return model


def _may_have_several_senses(whole: Contest) -> bool:
    question = whole.question
    several = len(question.mentions) > 1 and len(whole.candidates) > 1
    return several and not question.defined and not question.quick


def _explained(contest: Contest, probabilities: Sequence[float]) -> Ranking:
    places = sorted(range(len(contest.candidates)), key=lambda n: -probabilities[n])[:EXPLAINED]
    evidence = [
        features.evidence(contest.passage, candidate)[:SHOWN_EVIDENCE] if n in places else ()
        for n, candidate in enumerate(contest.candidates)
    ]
    expansions = [candidate.expansion for candidate in contest.candidates]
    if contest.otherwise:
        usual, chance = contest.otherwise
        *shares, none = (probability * (1 - chance) for probability in probabilities)
        expansions, probabilities = [*expansions, usual], [*shares, chance, none]
        evidence.append(())
    return _ranking(contest.question, expansions, probabilities, evidence)


def _ranking(
    question: Question,
    weighed: Sequence[Expansion],
    probabilities: Sequence[float],
    evidence: Sequence[tuple[str, ...]] = (),
) -> Ranking:
    *shares, none = probabilities
    options = list(map(Option, weighed, shares, evidence or [()] * len(weighed)))
    options.sort(key=lambda option: -option.confidence)
    best = options[0]
    taken = set(map(id, weighed))
    options += [Option(e, 0.0) for e in question.expansions if id(e) not in taken]
    beyond_question = (
        question.closed
        or is_vouched(best.expansion, question)
        or best.expansion.popularity == HOUSEHOLD_NAME
    )
    likely = none < UNKNOWN and best.confidence >= TOO_LITTLE
    return Ranking(tuple(options), beyond_question or likely)
