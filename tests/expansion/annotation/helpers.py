import lxml.html
from django.test import Client
from django.urls import reverse

from expansion.annotation.models import Item
from expansion.glossary import expanding

ACCOUNT, ARMY = "individual retirement account", "Irish Republican Army"
ACT = "Inflation Reduction Act"
CLIMATE = "Solar subsidies under the IRA boosted clean energy factories."


def url(name, *arguments):
    return reverse(f"annotation:{name}", args=arguments)


def parsed(response):
    return lxml.html.fromstring(response.content.decode())


def words(element):
    return " ".join(element.text_content().split())


def item(short):
    return Item.objects.filter(abbreviation=short).earliest("id")


def meaning(text):
    expansion = expanding.expander().expand(text).readings[0].expansion
    return expansion and expansion.text


class Person:
    def __init__(self, user):
        self.user, self.client = user, Client()
        self.client.force_login(user)

    def get(self, name, *arguments, **query):
        return self.client.get(url(name, *arguments), query)

    def post(self, name, *arguments, status=200, **data):
        response = self.client.post(url(name, *arguments), data)
        assert response.status_code == status, response.content.decode()
        return response

    def cards(self, page="annotate"):
        return parsed(self.get(page)).cssselect(".task")

    def sees(self, page="annotate"):
        return [words(card.cssselect("h2")[0]) for card in self.cards(page)]

    def options(self, page="annotate"):
        return [b.get("value") for b in self.cards(page)[0].cssselect("[name=wording]")]

    def says(self, mention, wording="", **more):
        return self.post("answer", mention.pk, wording=wording, **more)

    def rules(self, mention, wording="", **more):
        return self.post("rule", mention.pk, wording=wording, **more)
