"""The few things that the smoke tests do in a page, over WebDriver."""

import base64
import io

from PIL import Image
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

SECONDS = 90
# The page redraws its controls as it goes, so one may be gone or covered for a moment.
PASSING = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
# WebDriver has no common way to read the console or a download, so the page notes both.
WATCH = """
window.problems = [];
addEventListener("error", (event) => problems.push(event.message));
addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));
console.error = (...parts) => problems.push(parts.join(" "));
HTMLAnchorElement.prototype.click = async function () {
  window.download = [this.download, await (await fetch(this.href)).text()];
};
"""


class Tab:
    def __init__(self, driver):
        self.driver = driver
        self.script = driver.execute_script
        driver.set_window_size(1300, 1000)

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, SECONDS, 0.1, ignored_exceptions=PASSING)
        return wait.until(lambda _: condition(), f"waiting for {what}")

    def open(self, address):
        self.driver.get("about:blank")  # or a change of fragment alone would not start afresh
        self.driver.get(address)
        self.script(WATCH)
        state = "return document.body.dataset.state"
        self.until(lambda: self.script(state) != "loading", "Python")
        assert self.script(state) == "ready", self.text("#failure")

    def check(self):
        assert self.script("return problems") == []

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def text(self, selector):
        return self.script("return document.querySelector(arguments[0])?.textContent", selector)

    def expect(self, selector, text):
        self.until(lambda: text in (self.text(selector) or ""), f"{text!r} in {selector}")

    def settle(self):
        self.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        )

    def click(self, selector):
        self.until(lambda: self.find(selector).click() or True, f"a click on {selector}")
        self.settle()

    def press(self, key):
        self.click(f'[data-key="{key}"]')

    def choose(self, key, option):
        self.click(f'[data-key="{key}"] [value="{option}"]')

    def type_over(self, selector, *keys):
        self.click(selector)
        chain = ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("a")
        chain.key_up(Keys.CONTROL).send_keys(*keys).perform()
        self.settle()

    def fill(self, key, value):
        self.type_over(f'[data-key="{key}"] input', str(value), Keys.ENTER)

    def value(self, key):
        return self.find(f'[data-key="{key}"] input').get_property("value")

    def download(self, key):
        """The name and text of the file that the button gives."""
        self.script("window.download = null")
        self.press(key)
        return self.until(lambda: self.script("return download"), "a download")

    def python(self, code):
        return self.script("return Carom.python.runPython(arguments[0])", code)

    def pixels(self):
        address = self.script("return document.getElementById('myCanvas').toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGBA")
