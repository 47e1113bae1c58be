"""Firefox and WebKit through Selenium. `make test-browsers` installs them; nothing is skipped."""

import contextlib
import os
import shutil
import subprocess

import pytest
from selenium import webdriver

from carom.cli import serve
from tests.browsers.tab import Tab
from tests.e2e.driver import running
from tests.support import browsers

# geckodriver already turns off updates, telemetry and the like.
FIREFOX_OFFLINE = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.trr.mode": 5,
    "browser.region.update.enabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


def needed(path, name):
    if not path:
        pytest.fail(f"{name} is not installed: run `make test-browsers`")
    return path


@contextlib.contextmanager
def firefox(profile):
    """The same `profile` folder gives the same storage."""
    os.environ["SE_AVOID_STATS"] = "true"  # in case Selenium has to fetch geckodriver
    options = webdriver.FirefoxOptions()
    options.binary_location = needed(browsers.find_firefox(), "Firefox")
    for argument in ("-headless", "-profile", str(profile)):
        options.add_argument(argument)
    for name, value in FIREFOX_OFFLINE.items():
        options.set_preference(name, value)
    # Without this variable a release build ignores the stand-in for its settings server.
    environment = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    service = webdriver.FirefoxService(browsers.find_geckodriver(), env=environment)
    with webdriver.Firefox(options, service) as driver:
        yield Tab(driver)


@contextlib.contextmanager
def virtual_screen():
    command = [needed(shutil.which("Xvfb"), "Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen([*command, "-screen", "0", "1400x1100x24"], stdout=subprocess.PIPE) as x:
        try:
            yield f":{int(x.stdout.readline())}"
        finally:
            x.terminate()


@contextlib.contextmanager
def webkit(profile):
    """WebKitGTK has no headless mode, and under automation it keeps nothing on disk."""
    path = needed(shutil.which("WebKitWebDriver"), "WebKitWebDriver")
    with virtual_screen() as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11", "HOME": str(profile)}
        service = webdriver.WebKitGTKService(path, env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield Tab(driver)


@pytest.fixture(scope="module", params=[firefox, webkit])
def tab(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("profile")) as tab:
        yield tab


@pytest.fixture
def launch_firefox(tmp_path):
    return lambda: firefox(tmp_path)


@pytest.fixture(scope="session")
def served(vendor):
    with running(serve.bind(0, vendor)) as address:
        yield address
