"""What a student does in the workshop."""

from playwright.sync_api import expect

LAPTOP = {"width": 1366, "height": 768}


def write(page, source):
    """Replaces the text of the open file, as pasting does."""
    page.locator("#editor.ace_editor").click()  # Not the empty box, while the page loads.
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(source)


def add_file(page, name, source):
    act(page, "New file")
    page.get_by_role("textbox", name="The file's name").fill(name)
    page.keyboard.press("Enter")
    write(page, source)


def act(page, label):
    """By keyboard, since a second click on one spot would be taken for a double click."""
    button = page.get_by_role("button", name=label, exact=True)
    # Unlike a click, a key waits neither for the button nor for the page's scripts.
    expect(button).to_be_enabled()
    page.wait_for_load_state()
    button.press("Enter")


def finish(page, label="Run"):
    """Presses the button, waits for its job to end, and returns the status."""
    act(page, label)
    expect(page.locator("#stop")).to_be_disabled()
    return page.locator("#status").inner_text()


def against(page, opponent):
    page.locator("#opponent").select_option(label=opponent)


def printed(page):
    return page.locator("#log .printed").all_inner_texts()
