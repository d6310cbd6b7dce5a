import json

from crosstable.client.api import Api
from tests.cli.in_process import run


def test_tournaments_are_found_from_the_command_line_and_the_front_page(server, tmp_path):
    def found(*arguments):
        finished = run(tmp_path, "tournaments", "--server", server.url, *arguments)
        return finished.stdout + finished.stderr

    server.create("Friday <Club>", variations=["classic", "slide"])
    server.create("Monday")
    assert " ".join(found("CLUB").split()[5:]) == "friday-club Friday <Club> open 0 classic, slide"
    assert [
        each["name"] for each in json.loads(found("--game", "Classic", "--status", "Open", "--json"))
    ] == [*("Monday", "Friday <Club>")]
    assert "'running'" in found("--status", "live")
    page = (
        Api(server.url)
        .fetch("GET", "/../", params={"name": "<club>", "game": "slide", "status": ""})
        .decode()
    )
    assert ("Friday &lt;Club&gt;" in page, "Monday" in page, "<club>" in page) == (True, False, False)
