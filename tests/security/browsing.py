"""HTTP as a browser speaks it, with the statuses, headers and cookies in view."""

import re
from functools import cache

import httpx2

from crosstable.server.people.passwords import Caller
from tests.support.servers import PASSWORD, PATIENCE

HOME = Caller("127.0.0.1")
_certificates = cache(httpx2.create_ssl_context)


def browser(server, login=None, **headers):
    """`login` is the Api of an account, whose cookie it starts with."""
    cookie = {"Cookie": f"crosstable-{server.port}={login.token}"} if login else {}
    options = {"trust_env": False, "timeout": PATIENCE, "verify": _certificates()}
    return httpx2.Client(base_url=server.url, headers=cookie | headers, **options)


def ask(server, verb, path, login=None, **request):
    with browser(server, login) as client:
        return client.request(verb, path, **request)


def log_in(client, name, password=PASSWORD):
    return client.post("/api/login", json={"name": name, "password": password})


def verdict(answer):
    return answer.status_code, answer.json()["reason"]


def slip_of(server, name):
    return re.search(r"/slip/(\w+)", server.director.fetch("POST", "/slips", params={"name": name}).decode())[
        1
    ]


def use_up(server, rate, who, leaving=0):
    """As if the token had been done that often."""
    throttles, tokens = server.hall.services.throttles, rate.burst - leaving
    server.run(rate.spend(throttles, who, server.clock.now(), tokens=tokens))
