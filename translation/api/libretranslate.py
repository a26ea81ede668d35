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
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from django.utils.html import strip_tags
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_safe

from icetea_site.base.tasks.base import Task
from translation import documents
from translation.api import confidential
from translation.api.access import Denied, caller
from translation.core import languages
from translation.core.engines.base import EngineError
from translation.core.options import Options
from translation.engines import registry
from translation.jobs import Owner, downloads, uploads
from translation.models import Job
from translation.pipeline import admission, translating

MAX_TEXTS = 500
SURE_OF_A_LANGUAGE = 0.5
SECONDS_TO_WAIT_FOR_A_FILE = 20 * 60
SECONDS_A_LINK_LASTS = 30 * 60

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
        except EngineError as error:
            status, message = 500, str(error)
        return JsonResponse({"error": message}, status=status)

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


def _language(fields: Fields, name: str) -> str:
    """`en-US` and `ar_EG` count as their languages."""
    return str(_required(fields, name)).replace("_", "-").partition("-")[0].lower()


def _options(fields: Fields) -> Options:
    if (source := _language(fields, "source")) not in ("en", "auto"):
        raise admission.Refused(f"{source} is not supported: ICE-TEA translates only from English.")
    language = _language(fields, "target")
    return admission.settle(Options(language=language, confidential=confidential.asked(fields)))


def _detected(text: str, language: str = "") -> dict[str, Any]:
    odds = admission.guess_language(text)
    if not language:
        likeliest = next(iter(odds))
        unsure = odds[likeliest] < SURE_OF_A_LANGUAGE and admission.could_be_english(text)
        language = "en" if unsure else likeliest
    return {"confidence": round(100 * odds[language], 1), "language": language}


@_route
def translate(request: HttpRequest, fields: Fields, owner: Owner) -> dict[str, Any]:
    texts, options = _texts(fields), _options(fields)
    wanted = str(fields.get("alternatives") or 0)
    if not wanted.isdecimal() or len(wanted) > 6:
        raise admission.Refused("Invalid request: alternatives must be a number, 0 or more.")
    answer: dict[str, list[Any]] = {}
    if _language(fields, "source") == "auto":
        for text in filter(str.strip, texts):
            admission.check_content(text)
        answer["detectedLanguage"] = [_detected(text, "en") for text in texts]
    match str(fields.get("format") or "text").lower():
        case "text":
            results = translating.run([translating.analyse(t, options) for t in texts], options)
            answer["translatedText"] = [result.text() for result in results]
            others = [_alternatives(result)[: int(wanted)] for result in results]
        case "html":
            answer["translatedText"] = [_translate_html(text, options) for text in texts]
            others = [[] for _ in texts]
        case other:
            raise admission.Refused(f"{other} format is not supported")
    if int(wanted):
        answer["alternatives"] = others
    return answer if isinstance(fields["q"], list) else {k: v[0] for k, v in answer.items()}


def _alternatives(result: translating.Translated) -> list[str]:
    texts = dict.fromkeys(map(result.text, ("", "LT", "ETC", "ETOC", "TT")))
    return list(texts)[1:]


def _translate_html(html: str, options: Options) -> str:
    if not re.search(r"[^\W\d_]", strip_tags(html)):
        return html
    try:
        document = documents.read(html.encode(), "fragment.html")
    except documents.DocumentError as error:
        raise admission.Refused(str(error)) from error
    [result] = translating.run([document], options)
    return result.file(document, options.language).decode()


@_route
def detect(request: HttpRequest, fields: Fields, owner: Owner) -> list[dict[str, Any]]:
    return [_detected(" ".join(_texts(fields)))]


@_route
def translate_file(request: HttpRequest, fields: Fields, owner: Owner) -> dict[str, str]:
    """Its clients expect the file to be ready when the answer comes."""
    job = uploads.create(_required(request.FILES, "file"), _options(fields), owner)
    deadline = time.monotonic() + SECONDS_TO_WAIT_FOR_A_FILE
    while job.status in Task.ACTIVE and time.monotonic() < deadline:
        time.sleep(0.3)
    if job.status != Task.Status.FINISHED:
        raise EngineError(job.error or "The file is not finished. It is in your history.")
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
    targets = sorted({offer.language for offer in registry.offers()})
    listed = [{"code": "en", "name": "English", "targets": targets}]
    listed += [{"code": code, "name": languages.get(code).name, "targets": []} for code in targets]
    return JsonResponse(listed, safe=False)


urlpatterns = [
    # Clients join these to an address that a user typed, so a closing slash is forgiven.
    *(
        path(route + slash, view, name=f"libretranslate-{route}")
        for route, view in {
            "translate": translate,
            "detect": detect,
            "translate_file": translate_file,
            "languages": list_languages,
        }.items()
        for slash in ("/", "")
    ),
    path("download_file/<token>/<path:name>", download, name="libretranslate-download"),
]
