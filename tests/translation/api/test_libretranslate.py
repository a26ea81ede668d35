"""What CAT tools and clients in a browser send."""

import pytest

from icetea_site.models import ApiKey
from translation.core.languages import codes

ELSEWHERE = {"Origin": "https://client.invalid", "Sec-Fetch-Site": "cross-site"}
ALLOWED = "Access-Control-Allow-Origin"


@pytest.mark.parametrize(
    ("asked", "offered", "used"),
    [
        ("ara", "ar fr", "ar"),
        ("fre", "ar fr", "fr"),
        ("FRA-ca", "ar fr", "fr"),
        ("ar_EG", "ar fr", "ar"),
        ("zh-Hant", "zh zh-Hant", "zh-Hant"),
        ("zh-TW", "zh zh-Hant", "zh-Hant"),
        ("zh-CN", "zh zh-Hant", "zh"),
        ("zh-hant-hk", "zh zt", "zt"),
        ("pt-br", "pt pt-BR", "pt-BR"),
        ("pt-PT", "pt pt-BR", "pt"),
        ("pt", "pt-BR pt", "pt"),
        ("pt", "pt-BR", "pt-BR"),
        ("ger", "ar", "de"),
    ],
)
def test_a_code_finds_the_nearest_language_on_offer(asked, offered, used):
    assert codes.nearest(asked, offered.split()) == used


def test_three_letter_codes_are_understood(client, glossary):
    answer = client.post("/translate", {"q": "The UN met.", "source": "eng", "target": "ara"})
    assert "المتحدة" in answer.json()["translatedText"]


def test_another_sites_page_may_read_only_what_a_key_allows(client, member, glossary):
    asked = {"q": "The UN met.", "source": "en", "target": "ar"}
    keyless = client.post("/translate", asked, headers=ELSEWHERE)
    assert keyless.status_code == 403
    assert ALLOWED not in keyless
    user = member("translator")
    key = ApiKey.issue(user, "test")
    first = client.options(
        "/translate", headers=ELSEWHERE | {"Access-Control-Request-Method": "POST"}
    )
    keyed = client.post("/translate", asked | {"api_key": key}, headers=ELSEWHERE)
    assert [(r.status_code, r[ALLOWED]) for r in (first, keyed)] == [(204, "*"), (200, "*")]
    assert client.get("/api/v1/engines", headers={"Authorization": f"Bearer {key}"})[ALLOWED] == "*"
    client.force_login(user)
    for route in ("/jobs/", "/api/v1/engines", "/api/v1/docs"):
        assert ALLOWED not in client.get(route, headers=ELSEWHERE)


def test_a_browser_client_learns_the_settings(client, db):
    answer = client.get("/frontend/settings", headers=ELSEWHERE)
    assert answer[ALLOWED] == "*"
    assert answer.json()["keyRequired"]
    assert ".docx" in answer.json()["supportedFilesFormat"]
    assert not client.get("/frontend/settings").json()["keyRequired"]
