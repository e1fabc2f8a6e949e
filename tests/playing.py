"""Playing on the play page as a person would, with real clicks or taps."""

import random
import re
from contextlib import contextmanager

from browser import DESKTOP, scrolls_sideways

COMPILING = 400_000  # milliseconds to wait for whatever may have to be compiled first
WAITING_FOR_A_PERSON = """() => {
    const hasButton = document.querySelector("#choices button, #many-moves button, #question:not([hidden]) button");
    const hasTile = document.querySelector(".slot[role=button]");
    return !document.querySelector("main[aria-busy=true]") && (hasButton || hasTile);
}"""


@contextmanager
def visiting(browser, url, width=DESKTOP, **options):
    """The page in a new tab. Fails on leaving if it logged an error, or asked another server for anything."""
    problems = []
    size = {"width": width, "height": 800}
    with browser.new_context(viewport=size, has_touch=width < DESKTOP, reduced_motion="reduce", **options) as context:
        context.add_init_script("localStorage.setItem('pace', '0')")
        page = context.new_page()
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda message: problems.append(message.text) if _is_a_fault(message) else None)
        origin = url.partition("#")[0]
        page.on("request", lambda sent: sent.url.startswith(origin) or problems.append(sent.url))
        page.goto(url)
        yield page
    assert not problems, problems


def _is_a_fault(message):
    """The page deals with a refusal itself, though the browser logs it too."""
    return message.type == "error" and not re.search("status of 40[09]", message.text)


def choose(page, name, value):
    page.wait_for_selector("#form[aria-busy=false]")
    page.check(f"input[name={name}][value='{value}']")
    page.wait_for_selector("#form[aria-busy=false]")


def set_setting(page, name, value):
    page.wait_for_selector("#form[aria-busy=false]")
    if not page.locator("#settings").is_visible():
        page.click("#settings-box summary")
    field = page.locator(f"#settings [name='{name}']")
    if field.evaluate("each => each.tagName") == "SELECT":
        field.select_option(value)
    else:
        field.fill(value)
        field.press("Enter")
    page.wait_for_selector("#form[aria-busy=false]")


def start(page, game, preset="standard", players=("", "greedy"), seed=1, **settings):
    """Fill in the form. An empty player is a person."""
    choose(page, "game", game)
    choose(page, "preset", preset)
    for name, value in settings.items():
        set_setting(page, name, value)
    choose(page, "size", len(players))
    for select, player in zip(page.locator("#seats select").all(), players, strict=True):
        select.select_option(player)
    page.uncheck("#draw-seats")
    page.fill("#seed", str(seed))
    page.click("#start")
    settle(page)


def settle(page):
    """Wait until a person can do something."""
    page.wait_for_selector("#game:visible", timeout=COMPILING)
    page.wait_for_function(WAITING_FOR_A_PERSON)


def press(page, target):
    """Tap or click the middle of something. It is whatever lies on top there that gets the event."""
    place = target.evaluate(
        """each => {
            each.scrollIntoView({block: "nearest", inline: "nearest"});
            const {x, y, width, height} = each.getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        }"""
    )
    (page.touchscreen.tap if page.viewport_size["width"] < DESKTOP else page.mouse.click)(*place)


def press_and_settle(page, target):
    """Any press may send a move, so what the page shows means nothing until the answer has come."""
    press(page, target)
    settle(page)


def make_a_move(page, chance):
    """Do one thing at random: press a button, or pick a tile, perhaps turn it, and lay it."""
    slots = page.locator(".slot[role=button]").all()
    if not slots:
        press_and_settle(page, chance.choice(page.locator("#choices button, #many-moves button").all()))
        return
    slot = chance.choice(slots).element_handle()
    press_and_settle(page, slot)
    if not slot.evaluate("each => each.isConnected"):
        return  # the table was drawn anew, so the press was a whole move, such as a draw
    if not page.locator(".ghost-points").count():
        press_and_settle(page, chance.choice(page.locator("button.move").all()))
        return
    if ways := page.locator(".way").all():
        press_and_settle(page, chance.choice(ways))
    press_and_settle(page, chance.choice(page.locator(".ghost-points").all()))
    if page.locator("#choices >> text=Lay it").count():
        press_and_settle(page, page.locator("text=Lay it"))


def is_over(page):
    return page.locator("#result:visible").count() > 0


def play_to_the_end(page, seed=0):
    chance = random.Random(seed)
    for _ in range(400):
        if is_over(page):
            assert not scrolls_sideways(page)
            return
        make_a_move(page, chance)
    raise AssertionError("The game did not end.")
