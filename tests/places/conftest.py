import pytest

from hardwon.importing.commits import import_commits
from tests.histories import Repository

AREAS = {
    "Round the invoice total": ["billing/invoice.rb", "billing/tax.rb"],
    "Expire a login session": ["auth/Session.java", "auth/Tokens.java"],
    "Rank search results by price": ["web/search.tsx", "web/ranking.ts"],
    "Retry a bounced email": ["mail/sender.go", "mail/queue.go"],
}


@pytest.fixture
def shop(tmp_path):
    return Repository(tmp_path / "shop")


@pytest.fixture
def worked_on(shop, memory):
    """Five commits in each area, in turn."""
    for number in range(5):
        for subject, paths in AREAS.items():
            shop.commit(f"{subject}, case {number}", *paths)
    import_commits(memory, shop.folder)
    return shop
