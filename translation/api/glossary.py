"""Expanding a text, and reading and correcting the glossary."""

from typing import Any

from django.http import HttpRequest
from ninja import Query, Router

from expansion.core import consistency
from expansion.core.as_json import analysis_json
from expansion.core.glossary import Expansion, key
from expansion.glossary import contributions, expanding
from expansion.glossary.store import DatabaseGlossary
from translation.api import schemas
from translation.api.calls import answers, owner
from translation.core.options import Options
from translation.pipeline import admission

router = Router(tags=["expansion"])


@router.post("/expand", response=answers(schemas.Expanded, 422))
def expand(request: HttpRequest, body: schemas.ExpandRequest) -> dict[str, Any]:
    """Says what each abbreviation in a text means. Nothing is stored."""
    options = admission.with_glossaries(Options(glossary=body.glossary))
    try:
        analysis = expanding.expand(
            body.text, options.glossaries, **body.model_dump(exclude={"text", "glossary"})
        )
    except ValueError as error:
        raise admission.Refused(str(error)) from error
    return analysis_json(analysis)


@router.post("/check", response=answers(schemas.Report, 422))
def check(request: HttpRequest, body: schemas.CheckRequest) -> dict[str, Any]:
    """A copy editor's report on the abbreviations of an English text. Nothing is stored."""
    options = admission.with_glossaries(Options(glossary=body.glossary))
    analysis = expanding.expand(body.text, options.glossaries)
    return {"english": consistency.review(analysis)}


@router.get("/glossary", response=answers(list[schemas.GlossaryEntry], 422))
def look_up(
    request: HttpRequest,
    abbreviation: Query[schemas.Short],
    glossary: str = "",
) -> list[dict[str, Any]]:
    """An abbreviation's expansions, the best known first, as a job for `glossary` has them."""
    names = admission.with_glossaries(Options(glossary=glossary)).glossaries
    found = DatabaseGlossary(names).lookup([key(abbreviation)]).get(key(abbreviation), ())
    ordered = sorted(found, key=lambda e: (-e.popularity, -e.times_defined))
    return [vars(expansion) | {"expansion": expansion.text} for expansion in ordered]


@router.post("/glossary/corrections", response=answers(schemas.Proposed, 422))
def propose(request: HttpRequest, body: schemas.Proposal) -> dict[str, str]:
    """Proposes an expansion to the curators. It counts once one of them approves it."""
    admission.check_expansion(body.abbreviation, body.expansion)
    expansion = Expansion(body.abbreviation, body.expansion)
    try:
        row, _ = contributions.propose(
            expansion, owner(request).user, source="api", context=body.context
        )
    except ValueError as error:
        raise admission.Refused(str(error)) from error
    return {"status": row.status}
