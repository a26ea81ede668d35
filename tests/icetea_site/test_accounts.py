import re

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from icetea_site.models import ApiKey


def test_neither_reloading_nor_sending_the_form_again_makes_a_second_key(client, member):
    client.force_login(member("translator"))
    shown = client.post("/account/", {"name": "script"}, follow=True)
    assert shown.redirect_chain == [("/account/", 302)]
    secret = re.search(r'id="secret">([^<]+)', shown.text)[1]
    assert ApiKey.find(secret) and secret not in client.get("/account/").text
    assert "no second one" in client.post("/account/", {"name": "script"}, follow=True).text
    assert ApiKey.objects.count() == 1
    assert secret not in str(dict(client.session))


def test_nobody_is_offered_a_key_that_would_be_refused(client, member):
    client.force_login(member("annotator"))
    assert "Make a key" not in client.get("/account/").text
    assert client.post("/account/", {"name": "script"}).status_code == 403
    with pytest.raises(CommandError, match="may not translate"):
        call_command("create_key", "annotator")
    assert not ApiKey.objects.exists()


@pytest.mark.parametrize(
    ("role", "work"),
    [("translator", "/"), ("annotator", "/annotate/"), ("curator", "/"), ("", "/account/")],
)
def test_every_way_in_leads_to_the_roles_work(client, member, role, work):
    def reached(page):
        return page.status_code, page.request["PATH_INFO"]

    user = member(*filter(None, [role]))
    login = {"username": user.username, "password": "secret"}
    assert reached(client.post("/login/", login, follow=True)) == (200, work)
    assert reached(client.get("/", follow=True)) == (200, work)
    link = re.search(r'<p><a href="([^"]+)">Go to', client.get("/metrics/none").text)[1]
    assert reached(client.get(link, follow=True)) == (200, work)
    [*_, (form, _)] = client.post("/logout/", follow=True).redirect_chain
    assert reached(client.post(form, login, follow=True)) == (200, work)


def test_a_user_is_added_with_roles_and_listed_with_them(client, member):
    client.force_login(member("administrator"))
    roles = member("annotator", "translator").groups.values_list("pk", flat=True)
    password = dict.fromkeys(("password1", "password2"), "a long password of words")
    client.post("/admin/auth/user/add/", {"username": "new", "groups": list(roles), **password})
    assert User.objects.get(username="new").groups.count() == 2
    assert client.get("/admin/auth/user/").text.count(">annotator, translator<") == 2
