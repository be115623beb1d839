import html
import re

import pytest
from fastapi.testclient import TestClient

from hardwon.http import create_app
from hardwon.model.access import NewKey


class Visitor(TestClient):
    """A browser without scripts."""

    def token(self):
        return re.search(r'name="csrf" value="(\w+)"', (self.get("/ask")).text)[1]

    def send_form(self, url, follow=True, **fields):
        return self.post(url, data={"csrf": self.token(), **fields}, follow_redirects=follow)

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
            if (url := waiting.pop()) not in pages and not re.search("^/static|project=|days=|tenant=", url):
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
