"""The default ranker: retrieval, a prior and embeddings, with fitted weights."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from expansion.core.analysis import Option
from expansion.core.embeddings import minilm
from expansion.core.glossary import HOUSEHOLD_NAME, Expansion
from expansion.core.index.vocabulary import terms
from expansion.core.rankers.base import SHOWN_EVIDENCE, Question, Ranker, Ranking
from expansion.core.rankers.default import features
from expansion.core.rankers.default.candidates import Candidate, Topic
from expansion.core.rankers.default.passage import around, pooled
from expansion.core.rankers.default.weights import Contest
from expansion.core.rankers.document import Document

#: The most expansions of one abbreviation that are weighed against a text.
SHORTLIST = 16
#: How many top expansions a mention may switch to, away from the meaning of the other mentions.
RIVALS = 4
#: The log odds by which a mention's own sentence must favour another meaning.
CLEAR_CHANGE = 3.0
#: MiniLM reads the least sure passages: so many, and one more for every so many terms of the text.
READINGS, TERMS_PER_READING = 2, 200
SETTLED = 0.98
#: The probability of "none of these" from which the answer is "unknown".
UNKNOWN = 0.6
#: The options that are shown with the words that speak for them.
EXPLAINED = 5

NO_MINILM = (
    f"The embedding model {minilm.MODEL} is not installed, so expansions are a little less "
    "accurate. `serve` fetches it when it can."
)


def shortlist(question: Question, document: Document) -> tuple[list[Expansion], list[Expansion]]:
    """The expansions worth weighing, and the rest."""
    if question.closed or len(question.expansions) <= SHORTLIST:
        return list(question.expansions), []

    def promise(expansion: Expansion) -> tuple[float, ...]:
        return (
            bool(question.prefer & expansion.glossaries),
            expansion.approved or expansion.times_confirmed > 0,
            max(features.standing(expansion), 2),
            sum(term in document.frequencies for term in terms(expansion.text)),
            features.standing(expansion),
            expansion.times_defined,
            expansion.times_used,
        )

    ordered = sorted(question.expansions, key=promise, reverse=True)
    return ordered[:SHORTLIST], ordered[SHORTLIST:]


class Default(Ranker):
    def notices(self) -> tuple[str, ...]:
        return () if minilm.load(self.home) else (NO_MINILM,)

    def rank(self, document: Document, questions: Sequence[Question]) -> list[list[Ranking]]:
        if not questions:
            return []
        topic = Topic(document)
        lists = [shortlist(question, document) for question in questions]
        profiles = iter(self.index.profiles([e for weighed, _ in lists for e in weighed]))
        contests = [
            _contests(document, question, [Candidate(e, next(profiles), topic) for e in weighed])
            for question, (weighed, _) in zip(questions, lists, strict=True)
        ]
        open_to_doubt = {
            contest: max(contest.probabilities)
            for question, found in zip(questions, contests, strict=True)
            for contest in found
            if not (question.defined or question.quick) and max(contest.probabilities) < SETTLED
        }
        closer_look = {}
        if model := minilm.load(self.home):
            least_sure = sorted(open_to_doubt, key=open_to_doubt.__getitem__)
            for contest in least_sure[: READINGS + topic.size // TERMS_PER_READING]:
                closer_look[contest] = contest.probabilities_with(model)
        rankings = {
            contest: _ranking(contest, closer_look.get(contest, contest.probabilities), rest)
            for found, (_, rest) in zip(contests, lists, strict=True)
            for contest in dict.fromkeys(found)
        }
        return [[rankings[contest] for contest in found] for found in contests]


def _contests(
    document: Document, question: Question, candidates: Sequence[Candidate]
) -> list[Contest]:
    """The contest for each mention. All share one, unless a sentence clearly means another."""
    mentions = question.mentions
    passage = pooled([around(document, mention) for mention in mentions])
    whole = Contest(passage, candidates, question.closed, question.prefer)
    if question.defined or len(mentions) == 1 or len(candidates) == 1:
        return [whole] * len(mentions)
    rivals = [candidates[place] for place in whole.order[:RIVALS]]
    sentences = [around(document, mention, other_sentences=False) for mention in mentions]
    sides = [_side(replace(whole, passage=own, candidates=rivals)) for own in sentences]
    groups = defaultdict(list)
    for side, own in zip(sides, sentences, strict=True):
        groups[side].append(own)
    if len(groups) == 1:
        return [whole] * len(mentions)
    apart = {side: replace(whole, passage=pooled(group)) for side, group in groups.items()}
    return [apart[side] for side in sides]


def _side(sentence: Contest) -> int:
    """The candidate that fits one sentence. The first candidate is the whole document's choice."""
    own = sentence.order[0]
    return own if own and sentence.advantage(own, 0) >= CLEAR_CHANGE else 0


def _ranking(
    contest: Contest, probabilities: Sequence[float], rest: Sequence[Expansion]
) -> Ranking:
    *shares, none = probabilities
    ordered = sorted(zip(shares, contest.candidates, strict=True), key=lambda pair: -pair[0])
    options = [
        Option(
            candidate.expansion,
            share,
            features.evidence(contest.passage, candidate)[:SHOWN_EVIDENCE] if n < EXPLAINED else (),
        )
        for n, (share, candidate) in enumerate(ordered)
    ]
    leader = ordered[0][1]
    beyond_question = contest.is_vouched(leader) or leader.expansion.popularity == HOUSEHOLD_NAME
    fits = contest.closed or beyond_question or none < UNKNOWN
    return Ranking((*options, *(Option(e, 0.0) for e in rest)), fits)
