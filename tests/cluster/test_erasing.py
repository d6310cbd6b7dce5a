"""Erasing and renaming through one node what the others hold."""

import json

from crosstable import Record
from crosstable.client.api import Api
from crosstable.store import schema
from tests.support.servers import PASSWORD, eventually
from tests.support.sockets import Client, begin


def test_an_erased_player_is_gone_from_every_table_and_every_node(cluster):
    one, two, three = cluster.nodes
    one.create(preset="club", rounds=1, games_per_round=1)
    one.register("Zephyr")
    one.register("Mistral")
    logins = [Api.log_in(two.url, name, PASSWORD) for name in ("Zephyr", "Mistral")]
    zephyr, mistral = (Client(two, login).send("enter", tournament="friday") for login in logins)
    eventually(lambda: sum(each["online"] for each in one.show()["entries"]) == 2)
    # PostgreSQL cannot look inside JSON that holds a NUL.
    at_home = Client(three, logins[0]).send("seek", opponent="random")
    turn = at_home.expect("your_turn")["turn"]
    at_home.request("Zephyr\0", turn)
    eventually(lambda: at_home.latest["view"]["view"]["outcome"])
    begin(one)
    match = mistral.expect("seated")["match"]
    zephyr.expect("seated")

    three.director.call("POST", "/erase", json={"what": "account", "name": "Zephyr"})
    zephyr.expect("notice", reason="revoked")
    stored = [cluster.sql(f"SELECT {table}::text FROM {table}") for table in schema.metadata.tables]
    assert ("Zephyr" in str(stored), "Mistral" in str(stored)) == (False, True)
    assert not cluster.sql("SELECT key FROM throttles WHERE key ~ 'account:2(/|$)'")
    eventually(lambda: one.show()["status"] == "finished")
    two.direct("rename", "Mistral", new_name="Sirocco")
    for node in cluster.nodes:
        wall = json.dumps(Client(node).send("watch", tournament="friday").expect("wall"))
        assert [name in wall for name in ("Zephyr", "Mistral", "Sirocco")] == [False, False, True]
    for played in (match, at_home.match):
        Record.from_events(one.events(played)).verify()

    two.director.call("POST", "/erase", json={"what": "tournament", "name": "friday"})
    assert cluster.sql("SELECT id FROM matches") == [(at_home.match,)]
    assert three.create()["entries"] == []
