"""Links to pages. Figures are pinned, and as little wording as will do."""

import pytest

from tests.release.curves import ACME, NOWHERE, PRETEND
from tests.release.surfaces import page_text


def text(client, link):
    response = client.get(link)
    assert (response.status_code, response.mimetype) == (200, "text/html")
    return page_text(response.text)


@pytest.mark.parametrize(
    ("link", "shown"),
    [
        ("/?max_ttft=440", "4,800 tokens/s"),
        ("/plan?max_ttft=400&users=1000", "16 systems"),
        ("/compare?max_ttft=400", "1.50×"),
        (f"/curve/{PRETEND}", "Fictional Phoenix Box"),
        ("/your-curve", "own curve"),
        ("/history", "Llama 2 70B"),
        ("/guide", "percentile"),
    ],
)
def test_each_page_opens(client, link, shown):
    assert shown in text(client, link)


@pytest.mark.parametrize(
    ("link", "parameter", "shown"),
    [
        ("/?max_ttft=2000", "model=Figment-Agent", "1,500 tokens/s"),
        ("/?max_ttft=400", "rank_by=accelerator", "975"),
        ("/?max_ttft=400", "estimate=true", "4,267"),
        ("/compare?max_ttft=400", f"compare={ACME},{PRETEND}", "1.03×"),
        ("/plan?max_ttft=400", "users=6400", "100 systems"),
        ("/plan?max_ttft=400", "tokens_per_s=400000", "100 systems"),
        ("/plan?max_ttft=400&users=6400", "requests_per_user=2", "200 systems"),
        ("/plan?max_ttft=400&users=6400", "headroom=25", "125 systems"),
        ("/plan?max_ttft=400&users=6400", "spares=3", "103 systems"),
        ("/plan?max_ttft=400&users=6400", f"shared_prices=EUR,{ACME}:36/system-hour", "€3,600"),
        (f"/curve/{NOWHERE}?max_ttft=400", "purchase_by=2098-01-01", "2098-01-01"),
    ],
)
def test_a_parameter_changes_what_a_page_shows(client, link, parameter, shown):
    assert shown not in text(client, link)
    assert shown in text(client, f"{link}&{parameter}")


def test_page_chooses_which_ten_are_listed(client_of, twelve):
    client = client_of(twelve)
    first, second = (text(client, f"/?page={number}") for number in (1, 2))
    assert (" 301 tokens/s" in first, " 101 tokens/s" in first) == (True, False)
    assert (" 301 tokens/s" in second, " 101 tokens/s" in second) == (False, True)


def test_a_link_with_no_parameters_opens_under_the_chatbot_preset(client):
    assert text(client, "/") == text(client, "/?max_ttft=400&min_interactivity=20")
    assert text(client, "/") != text(client, "/?model=Fable-70B")


def test_a_bad_parameter_gets_a_notice_and_the_default(client):
    shown = text(client, "/?max_ttft=440&rank_by=nonsense")
    assert "rank_by" in shown
    assert "4,800 tokens/s" in shown


def test_parameters_that_are_not_ours_are_ignored(client):
    assert text(client, "/?max_ttft=440&utm_source=mail") == text(client, "/?max_ttft=440")
