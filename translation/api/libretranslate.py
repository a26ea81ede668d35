"""LibreTranslate's routes, so that its clients can use ICE-TEA unchanged."""

import json
import re
import time
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core import signing
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from django.utils.html import strip_tags
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from icetea_site.base.access import is_open
from icetea_site.base.tasks.base import Task
from translation import documents
from translation.api import confidential
from translation.api.access import Denied, caller, from_another_site
from translation.api.calls import TOO_LARGE
from translation.core import languages
from translation.core.engines.base import EngineError
from translation.core.languages import codes
from translation.core.options import Options
from translation.engines import registry
from translation.jobs import Owner, downloads, progress, uploads
from translation.models import Job, Preferences
from translation.pipeline import admission, translating
from translation.pipeline.language_guess import could_be_english, guess_language

MAX_TEXTS = 500
SURE_OF_A_LANGUAGE = 0.5
SECONDS_TO_WAIT_FOR_A_FILE = 20 * 60
SECONDS_A_LINK_LASTS = 30 * 60
MILLISECONDS_AFTER_TYPING = 500

Fields = Mapping[str, Any]


def _route(operation: Callable[[HttpRequest, Fields, Owner], Any]) -> Callable[..., HttpResponse]:
    @wraps(operation)
    def view(request: HttpRequest) -> HttpResponse:
        try:
            fields = _fields(request)
            owner = caller(request, str(fields.get("api_key") or ""))
            return JsonResponse(operation(request, fields, owner), safe=False)
        except Denied as error:
            status, message = 403 if error.status_code == 401 else error.status_code, str(error)
        except admission.Refused as error:
            status, message = 400, str(error)
        except (RequestDataTooBig, TooManyFieldsSent):
            status, message = 413, TOO_LARGE
        except EngineError as error:
            status, message = 500, str(error)
        headers = {"Retry-After": "60"} if status == 429 else None
        return JsonResponse({"error": message}, status=status, headers=headers)

    return login_not_required(csrf_exempt(require_http_methods(["POST"])(view)))


def _fields(request: HttpRequest) -> Fields:
    """From the query too: OmegaT has nowhere else to put a key."""
    if request.content_type != "application/json":
        return request.GET.dict() | request.POST.dict()
    try:
        return request.GET.dict() | json.loads(request.body)  # type: ignore[no-any-return]
    except (ValueError, TypeError, RecursionError) as error:
        raise admission.Refused("Invalid request: the body is not a JSON object.") from error


def _required(fields: Fields, name: str) -> Any:
    if fields.get(name) in (None, "", []):
        raise admission.Refused(f"Invalid request: missing {name} parameter")
    return fields[name]


def _texts(fields: Fields) -> list[str]:
    q = _required(fields, "q")
    texts = q if isinstance(q, list) else [q]
    if len(texts) > MAX_TEXTS or not all(isinstance(text, str) for text in texts):
        raise admission.Refused(f"Invalid request: q must be a text, or up to {MAX_TEXTS} of them.")
    admission.check_size("".join(texts))
    admission.check_characters("".join(texts))
    return texts


def _targets() -> list[str]:
    return sorted({offer.language for offer in registry.offers()})


def _source(fields: Fields) -> str:
    return codes.nearest(str(_required(fields, "source")), ())


def _options(fields: Fields) -> Options:
    if (source := _source(fields)) not in ("en", "auto"):
        raise admission.Refused(f"{source} is not supported: ICE-TEA translates only from English.")
    language = codes.nearest(str(_required(fields, "target")), _targets())
    secret, comments = confidential.asked(fields), _ticked(fields, "comments")
    return admission.settle(Options(language=language, confidential=secret, comments=comments))


def _ticked(fields: Fields, name: str) -> bool:
    return str(fields.get(name)).lower() in ("1", "true", "yes", "on")


def _detected(text: str, language: str = "") -> dict[str, Any]:
    odds = guess_language(text)
    if not language:
        likeliest = next(iter(odds))
        unsure = odds[likeliest] < SURE_OF_A_LANGUAGE and could_be_english(text)
        language = "en" if unsure else likeliest
    return {"confidence": round(100 * odds[language], 1), "language": language}


@_route
def translate(request: HttpRequest, fields: Fields, owner: Owner) -> dict[str, Any]:
    texts, options = _texts(fields), _options(fields)
    wanted = str(fields.get("alternatives") or 0)
    if not wanted.isdecimal() or len(wanted) > 6:
        raise admission.Refused("Invalid request: alternatives must be a number, 0 or more.")
    answer: dict[str, list[Any]] = {}
    if _source(fields) == "auto":
        for text in filter(str.strip, texts):
            admission.check_content(text)
        answer["detectedLanguage"] = [_detected(text, "en") for text in texts]
    match str(fields.get("format") or "text").lower():
        case "text":
            analyses = [translating.analyse(text, options) for text in texts]
            results = translating.run(analyses, options, all_methods=bool(int(wanted)))
            answer["translatedText"] = [result.text() for result in results]
            others = [_alternatives(result)[: int(wanted)] for result in results]
        case "html":
            answer["translatedText"], results = _translate_html(texts, options)
            others = [[] for _ in texts]
        case other:
            raise admission.Refused(f"{other} format is not supported")
    if int(wanted):
        answer["alternatives"] = others
    shaped = answer if isinstance(fields["q"], list) else {k: v[0] for k, v in answer.items()}
    return shaped | _shortfall(results)


def _shortfall(results: list[translating.Translated]) -> dict[str, Any]:
    """One odd string does not fail a client's whole batch: it stays English, and is counted."""
    complaint = translating.complaint(results)
    sentences = [sentence for result in results for sentence in result.results]
    if complaint and all(s.failure or s.text() == s.segment.unit.text for s in sentences):
        raise EngineError(complaint)
    failed = sum(bool(sentence.failure) for sentence in sentences)
    return {"untranslated": failed, "warning": complaint} if failed else {}


def _alternatives(result: translating.Translated) -> list[str]:
    texts = dict.fromkeys(map(result.text, ("", "LT", "ETC", "ETOC", "TT")))
    return list(texts)[1:]


def _translate_html(
    fragments: list[str], options: Options
) -> tuple[list[str], list[translating.Translated]]:
    worded = [html for html in fragments if re.search(r"[^\W\d_]", strip_tags(html))]
    try:
        read = [documents.read(html.encode(), "fragment.html") for html in worded]
    except documents.DocumentError as error:
        raise admission.Refused(str(error)) from error
    results = translating.run(read, options)
    files = (r.file(d, options.language).decode() for r, d in zip(results, read, strict=True))
    translated = dict(zip(worded, files, strict=True))
    return [translated.get(html, html) for html in fragments], results


@_route
def detect(request: HttpRequest, fields: Fields, owner: Owner) -> list[dict[str, Any]]:
    return [_detected(" ".join(_texts(fields)))]


@_route
def translate_file(request: HttpRequest, fields: Fields, owner: Owner) -> dict[str, str]:
    """Its clients expect the file to be ready when the answer comes."""
    shared = _ticked(fields, "shared") if "shared" in fields else Preferences.get_solo().share
    job = uploads.create(_required(request.FILES, "file"), _options(fields), owner, shared=shared)
    deadline = time.monotonic() + SECONDS_TO_WAIT_FOR_A_FILE
    while job.status in Task.ACTIVE and time.monotonic() < deadline:
        time.sleep(0.3)
    if job.status != Task.Status.FINISHED:
        reason = progress.of(job).error or "The file is not finished."
        raise EngineError(f"{reason} It is in your history, where you can go on with it.")
    token = signing.dumps(str(job.pk), salt=__name__)
    link = reverse(
        "libretranslate-download", args=[token, job.upload.read().output_name(job.language)]
    )
    public = settings.PUBLIC_URL and settings.PUBLIC_URL + link
    return {"translatedFileUrl": public or request.build_absolute_uri(link)}


@login_not_required
@require_safe
def download(request: HttpRequest, token: str, name: str) -> HttpResponseBase:
    """Clients fetch this link without their key, so the signed link itself is the key."""
    try:
        pk = signing.loads(token, salt=__name__, max_age=SECONDS_A_LINK_LASTS)
    except signing.BadSignature as error:
        raise Http404 from error
    return downloads.response(get_object_or_404(Job, pk=pk), "translation")


@login_not_required
@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def list_languages(request: HttpRequest) -> HttpResponse:
    targets = _targets()
    listed = [{"code": "en", "name": "English", "targets": targets}]
    listed += [{"code": code, "name": languages.get(code).name, "targets": []} for code in targets]
    return JsonResponse(listed, safe=False)


@login_not_required
@require_safe
def frontend_settings(request: HttpRequest) -> HttpResponse:
    """What a client in a browser asks before its first translation."""
    pair = {"source": "en", "target": "ar"}
    return JsonResponse(
        {
            "apiKeys": True,
            "keyRequired": not is_open(request) or from_another_site(request),
            "charLimit": settings.MAX_TEXT_CHARACTERS,
            "frontendTimeout": MILLISECONDS_AFTER_TYPING,
            "suggestions": False,
            "filesTranslation": True,
            "supportedFilesFormat": list(documents.EXTENSIONS),
            "language": {s: {"code": c, "name": languages.get(c).name} for s, c in pair.items()},
        }
    )


urlpatterns = [
    # Clients join these to an address that a user typed, so a closing slash is forgiven.
    *(
        path(route + slash, view, name=f"libretranslate-{route}")
        for route, view in {
            "translate": translate,
            "detect": detect,
            "translate_file": translate_file,
            "languages": list_languages,
            "frontend/settings": frontend_settings,
        }.items()
        for slash in ("/", "")
    ),
    path("download_file/<token>/<path:name>", download, name="libretranslate-download"),
]
