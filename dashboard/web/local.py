"""Who may make the server fetch results or change the data folder: its own page, on this machine."""

import ipaddress
from urllib.parse import urlsplit

from flask import request
from werkzeug.exceptions import Forbidden

from dashboard.web.checking import Checker
from dashboard.web.site import Site, current_site

_FROM_A_PROXY = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP", "Via")


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def offered_checker(site: Site) -> Checker | None:
    """Another site can point its name at loopback, and a proxy can host a loopback server. Neither is offered one."""
    if not site.checker or any(name in request.headers for name in _FROM_A_PROXY):
        return None
    return site.checker if is_loopback(urlsplit(f"//{request.host}").hostname) else None


def permitted_checker() -> Checker:
    """For a callback. Browsers state the origin of every POST, and a page cannot forge it."""
    checker = offered_checker(current_site())
    own_page = request.origin == f"{request.scheme}://{request.host}"
    if not (checker and own_page and request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"):
        raise Forbidden("Only the dashboard's own page, on the machine that runs `serve`, can check for new results.")
    return checker
