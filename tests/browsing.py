"""A real browser on the explorer, offline or served by `prereq serve`."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright
from websockets.sync.client import connect

from prereq.serve.server.access import Access

CHROMIUM, FIREFOX = shutil.which("chromium"), shutil.which("firefox-esr")
needs_chromium = pytest.mark.skipif(CHROMIUM is None, reason="needs chromium")
expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@contextmanager
def watched_page(browser, **options):
    """Fails if the page raises or breaks its security policy."""
    trouble = []
    with browser.new_context(**options) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: "Failed to load resource" in message.text or trouble.append(message.text))
        yield page
    assert trouble == []


@contextmanager
def serving(root, *options):
    """Yields the link for editing that the command prints."""
    command = [sys.executable, "-m", "prereq", "serve", "--port", "0", "--home", str(root), *options]
    environment = {name: value for name, value in os.environ.items() if name != "PREREQ_TOKEN"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()


def for_reading(link):
    url, _, token = link.partition("#token=")
    return f"{url}#token={Access(token).read_token}"


def in_firefox(url, script, profile):
    """A script's value on a page. Playwright needs its own build of Firefox, so this speaks WebDriver BiDi."""
    command = [FIREFOX, "--headless", "--profile", profile, "--remote-debugging-port", "0", "about:blank"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as firefox:
        try:
            address = next(line.split()[-1] for line in firefox.stderr if "BiDi listening" in line)
            with connect(f"{address}/session", proxy=None, open_timeout=120) as socket:

                def ask(method, **params):
                    socket.send(json.dumps({"id": 1, "method": method, "params": params}))
                    return json.loads(socket.recv(timeout=120))["result"]

                ask("session.new", capabilities={})
                tab = ask("browsingContext.create", type="tab")["context"]
                ask("browsingContext.navigate", context=tab, url=url, wait="complete")
                return ask("script.evaluate", expression=script, target={"context": tab}, awaitPromise=True)["result"][
                    "value"
                ]
        finally:
            firefox.terminate()


def key_steps(page):
    return page.locator("#path > .steps > .step:not(.done) > .name a")


def steps(page):
    """Unfolds the whole path. A reading names the steps that it is for, unless it is a step with no lesson."""
    fold = page.get_by_role("button", name="The whole path")
    if fold.get_attribute("aria-expanded") == "false":
        fold.click()
    served = "[data-key^='for:']"
    return page.locator("#readings .reading:not(.done)").locator(f"{served}, :scope:not(:has({served})) > .name > a")


def open_item(page, name):
    page.locator("#search").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(name)


def saved(page, words):
    """Agrees to the preview, if the change has one."""
    done, agree = (
        page.locator("#toast", has_text=words),
        page.locator("dialog[open]").get_by_role("button", name="Save"),
    )
    expect(done.or_(agree)).to_be_visible()
    if agree.is_visible():
        agree.click()
    expect(done).to_be_visible()
