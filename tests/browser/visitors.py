"""What people do on a page."""

from playwright.sync_api import expect

from tests.support.servers import eventually

# Browsers trust localhost more than a classroom's plain HTTP address, so every test uses another name for it.
HOST = "hall.test"


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def confirm(page, label):
    """Presses a button that asks first, and says yes."""
    press(page, label)
    page.get_by_role("dialog").get_by_role("button", name=label).click()


def download(page, label, path):
    with page.expect_download() as started:
        page.get_by_role("link", name=label).click()
    started.value.save_as(path)
    return path


def cell(page, number):
    return page.locator(f"#board [data-cell='{number}']")


def marks(page):
    """The board as the page shows it, one character a cell."""
    return page.evaluate(
        """[...document.querySelectorAll("#board .cell")].map((cell) =>
            cell.querySelector(".mark-x") ? "x" : cell.querySelector(".mark-o") ? "o" :
            cell.querySelector(".mark-letter")?.textContent.toLowerCase() ?? ".").join("")"""
    )


def expect_marks(page, state):
    eventually(lambda: marks(page) == state)


def expect_prompt(page, text):
    expect(page.locator("#prompt")).to_contain_text(text)


def move(page, *cells):
    expect_prompt(page, "Your move")
    for number in cells:
        cell(page, number).click()


def take_a_step(page):
    """Clicks the first key or cell that the page offers, if it offers any. Says whether it did."""
    # In one step, since the offer may be withdrawn at any moment.
    return page.evaluate(
        """(document.querySelector("#keys .primary") ?? document.querySelector("#board .legal"))
            ?.dispatchEvent(new MouseEvent("click")) ?? false"""
    )


def play_until(pages, reached):
    while not reached():
        eventually(lambda: any(take_a_step(page) for page in pages) or reached())


def play_as_guest(visitor, path, name):
    page = visitor(path)
    page.get_by_label("Your name").fill(name)
    press(page, "Play as a guest")
    return page


def two_guests(visitor, game="classic"):
    """The first of them moves first."""
    first = play_as_guest(visitor, f"/play?game={game}", "Ada")
    expect(first.locator("#room-status")).to_contain_text("Waiting for an opponent")
    return first, play_as_guest(visitor, f"/play?game={game}", "Bo")
