"""Every route, as each role and as a stranger, on a site that other machines can reach."""

import re
import uuid
from fnmatch import fnmatch
from ipaddress import ip_network

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import URLResolver, get_resolver

from icetea_site.base.roles import ROLES
from icetea_site.models import ApiKey
from tests.site import command

ADMINISTRATORS = {"administrator"}
CURATORS = ADMINISTRATORS | {"curator"}
TRANSLATORS = CURATORS | {"translator"}
ANNOTATORS = CURATORS | {"annotator"}
MEMBERS = {*ROLES, "no role"}
EVERYONE = MEMBERS | {"stranger"}

#: Who is let in, by route name. The first pattern that fits counts.
RULES = [
    (EVERYONE, "login health libretranslate-languages libretranslate-frontend/settings"),
    (EVERYONE, "api:no-such-address"),
    # The signed link is itself the key.
    (EVERYONE, "libretranslate-download"),
    (MEMBERS, "logout landing account password revoke-key api:api-root"),
    (TRANSLATORS, "home engines highlight inspect choose history job sentence-pick sentence-edit"),
    (TRANSLATORS, "settle job-next sentence-restore sentence-candidates job-replace job-undo"),
    (TRANSLATORS, "job-term sentence-take memories memory memory-export installation"),
    (TRANSLATORS, "job-share job-invite job-dismiss withdraw"),
    (TRANSLATORS, "api:job_sharing api:share_job api:withdraw_job api:check api:job_report report"),
    (TRANSLATORS, "job-progress job-again job-download job-cancel job-retry job-delete"),
    (TRANSLATORS, "libretranslate-translate libretranslate-detect libretranslate-translate_file"),
    (TRANSLATORS, "api:openapi-* api:expand api:look_up api:propose api:list_engines"),
    (TRANSLATORS, "api:translate_text api:translate_file api:job_status api:job_result"),
    (TRANSLATORS, "api:download api:delete_job api:correct_job api:cancel_job api:retry_job"),
    (ANNOTATORS, "annotation:annotate annotation:next annotation:undo annotation:leave"),
    (ANNOTATORS, "annotation:bring-back annotation:answer annotation:mark annotation:wider"),
    (ANNOTATORS, "annotation:dashboard"),
    (CURATORS, "annotation:adjudicate annotation:next-disputes annotation:undo-ruling"),
    (CURATORS, "annotation:rule annotation:withdraw annotation:settled annotation:download"),
    (CURATORS, "annotation:texts annotation:delete-upload annotation:rules"),
    (CURATORS, "annotation:shared annotation:withdraw-text"),
    (CURATORS, "evaluations evaluation evaluation-download evaluation-retry evaluation-delete"),
    (CURATORS, "admin:index admin:login admin:logout admin:password_change* admin:jsi18n"),
    (CURATORS, "admin:autocomplete admin:view_on_site admin:app_list"),
    (CURATORS, "admin:expansion_* admin:translation_preferences_* admin:translation_memory_*"),
    (ADMINISTRATORS, "metrics admin:auth_* admin:icetea_site_apikey_*"),
    (ADMINISTRATORS, "admin:translation_configuredengine_* admin:translation_installation_*"),
    (ADMINISTRATORS, "add-language"),
]


def routes(patterns=None, address="/", namespace=""):
    for pattern in patterns or get_resolver().url_patterns:
        here = address + str(pattern.pattern).lstrip("^").rstrip("$")
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else ""
            yield from routes(pattern.url_patterns, here, namespace + inner)
        # The admin's nameless routes only redirect to its named ones.
        elif pattern.name or namespace != "admin:":
            yield f"{namespace}{pattern.name}", filled(here)


def filled(address):
    address = re.sub(r"\(\?P<app_label>.*\)", "expansion", address)
    address = re.sub(r"<uuid:\w+>|<job_id>", str(uuid.UUID(int=0)), address)
    return re.sub("<.*?>", "987654", address)


def rule(name):
    fitting = (who for who, names in RULES if any(fnmatch(name, n) for n in names.split()))
    return next(fitting, None)


def verdict(response):
    if response.status_code in (401, 403) or response.get("Location", "").startswith(
        ("/login/", "/admin/login/", "/landing/")
    ):
        return "refused"
    return "wrong method" if response.status_code == 405 else "answered"


def test_every_route_has_a_rule():
    assert [name for name, _ in routes() if rule(name) is None] == []


@pytest.mark.parametrize(
    "who", ["stranger", *(pytest.param(who, marks=pytest.mark.slow) for who in sorted(MEMBERS))]
)
def test_each_route_lets_in_those_that_its_rule_names(member, settings, who):
    settings.OPEN = False
    user = None if who == "stranger" else member(*{who} & ROLES.keys())
    key = ApiKey.issue(user, "test") if user else ""
    client, wrong = Client(headers={"Authorization": f"Bearer {key}"} if key else {}), []
    for name, address in routes():
        verdicts = set()
        for method in ("GET", "POST", "DELETE")[: 3 if name == "api:delete_job" else 2]:
            if user and not getattr(client.cookies.get(settings.SESSION_COOKIE_NAME), "value", ""):
                client.force_login(user)
            query = f"?api_key={key}" if name.startswith("libretranslate") else ""
            response = client.generic(method, address + query)
            assert response.status_code != 500, name
            assert "default-src 'self'" in response["Content-Security-Policy"]
            # These two go to the admin's front page before they ask who is there.
            if not (
                name.endswith(("_history", ":logout")) and response.get("Location") == "/admin/"
            ):
                verdicts.add(verdict(response))
        # Some of the admin's pages are for nobody, such as adding to a list that fills itself.
        needed = not name.startswith("admin:") or name.endswith(("_changelist", ":index"))
        if who not in rule(name) and "answered" in verdicts:
            wrong.append(f"{name} lets in")
        elif who in rule(name) and needed and "answered" not in verdicts:
            wrong.append(f"{name} keeps out")
    assert wrong == []


@pytest.mark.slow
@pytest.mark.parametrize("variables", [{}, {"ICETEA_URL": "https://icetea.example.org"}])
def test_the_deployment_checks_are_clean(tmp_path, variables):
    done = command(tmp_path, "check", "--deploy", "--fail-level", "WARNING", **variables)
    assert "no issues" in done.stdout


@pytest.mark.slow
def test_each_home_has_its_own_secret_key(tmp_path, settings):
    command(tmp_path, "check")
    assert (tmp_path / "secret_key").read_text() != settings.SECRET_KEY
    assert (tmp_path / "secret_key").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("address", ["/", "/jobs/", "/api/v1/engines", "/metrics"])
def test_a_second_account_closes_a_site_that_was_open(client, member, address):
    User.objects.create_superuser("admin")
    assert verdict(client.get(address)) == "answered"
    member("translator")
    assert verdict(client.get(address)) == "refused"
    User.objects.filter(username="admin").delete()
    assert verdict(client.get(address)) == "refused"


@pytest.mark.parametrize(
    ("url", "proxies", "peer", "told_apart"),
    [
        ("http://icetea.test", [], "127.0.0.1", True),
        ("http://icetea.test", ["10.0.0.0/24"], "10.0.0.5", True),
        ("http://icetea.test", ["10.0.0.0/24"], "10.0.1.5", False),
        ("http://icetea.test", [], "192.0.2.9", False),
        ("", [], "127.0.0.1", False),
    ],
)
def test_wrong_passwords_count_by_the_address_that_a_known_proxy_gives(
    member, settings, url, proxies, peer, told_apart
):
    def log_in(password, forwarded):
        client = Client(REMOTE_ADDR=peer, headers={"X-Forwarded-For": forwarded})
        return client.post("/login/", {"username": "curator", "password": password}).status_code

    settings.PUBLIC_URL, settings.PROXIES = url, list(map(ip_network, proxies))
    member("curator")
    for number in range(settings.AXES_FAILURE_LIMIT):
        log_in("wrong", f"198.51.100.{number}, 203.0.113.1")
    assert log_in("secret", "203.0.113.2, 203.0.113.1") == 429
    assert log_in("secret", "203.0.113.2") == (302 if told_apart else 429)
