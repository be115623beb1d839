import html
import re
from collections import defaultdict

import pytest
from fastapi.testclient import TestClient

from hardwon.http import create_app
from hardwon.model.access import NewKey


def fields_of(form):
    found = defaultdict(list)
    controls = (
        r"<input([^>]*)>|<textarea([^>]*)>\n(.*?)</textarea>|<select([^>]*)>(.*?)</select>|<template>.*?</template>"
    )
    for line, area, text, select, options in re.findall(controls, form, re.DOTALL):
        if marks := line or area or select:
            chosen = re.search(r'value="([^"]*)" selected', options) or re.search(r'value="([^"]*)"', line or options)
            found[re.search(r' name="(\w+)"', marks)[1]].append(html.unescape(text if area else chosen[1]))
    return found


class Visitor(TestClient):
    """A browser without scripts."""

    def token(self):
        return re.search(r'name="csrf" value="(\w+)"', (self.get("/ask")).text)[1]

    def send_form(self, url, follow=True, **fields):
        return self.post(url, data={"csrf": self.token(), **fields}, follow_redirects=follow)

    def press(self, page, button, nth=0, **typed):
        """Send a form of a page, or of a reply that was kept, as its button would."""
        reply = self.get(page) if isinstance(page, str) else page
        forms = re.findall(r"<form[^>]*action=\"([^\"]*)\"(.*?)</form>", reply.text, re.DOTALL)
        pressed = rf"<button([^>]*)>{re.escape(button)}<"
        action, form = [one for one in forms if re.search(pressed, one[1])][nth]
        own = dict(re.findall(r'name="(\w+)" value="([^"]*)"', re.search(pressed, form)[1]))
        headers = {"sec-fetch-site": "same-origin", "referer": str(reply.url)}
        return self.post(html.unescape(action), data=fields_of(form) | own | typed, headers=headers)

    def notice(self, reply):
        return html.unescape(re.search(r'role="(?:status|alert)">(.*?)</p>', reply.text)[1])

    def sign_in(self, key):
        return self.send_form("/sign-in", key=key)

    def read(self, url):
        """The words of a page's main part."""
        reply = self.get(url) if isinstance(url, str) else url
        main = reply.text.partition("<main")[2].partition(">")[2]
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", main)).split())

    def links(self, url, pattern=""):
        found = map(html.unescape, re.findall(r'href="(/[^"#]*)', self.get(url).text))
        return [link for link in found if re.search(pattern, link)]

    def crawl(self):
        """Every page that links lead to from the first, without the variants of a list."""
        pages, waiting = {}, ["/"]
        while waiting:
            if (url := waiting.pop()) not in pages and not re.search("^/static|project=|days=(?!30)|tenant=", url):
                pages[url] = self.get(url)
                waiting += map(html.unescape, re.findall(r'href="(/[^"#]*)', pages[url].text))
        return pages


@pytest.fixture
def visitor_of():
    return lambda service, **options: Visitor(create_app(service, **options), base_url="http://localhost:8080")


@pytest.fixture
def web(service, visitor_of):
    with visitor_of(service) as opened:
        yield opened


@pytest.fixture
def key(service):
    return lambda name="team", **settings: service.keys.create(NewKey(name=name, **settings))
