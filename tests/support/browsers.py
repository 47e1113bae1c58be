"""Finds a Chromium for the browser tests. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find_chromium(playwright):
    if chosen := os.environ.get("CAROM_CHROMIUM"):
        if not shutil.which(chosen):
            raise SystemExit(f"CAROM_CHROMIUM is {chosen}, which is not a program")
        return shutil.which(chosen)
    candidates = [*map(shutil.which, NAMES), playwright.chromium.executable_path]
    return next((path for path in candidates if path and Path(path).exists()), None)


def launch_chromium(playwright):
    path = find_chromium(playwright)
    if path is None:
        raise RuntimeError("No Chromium: run `make browser`, or set CAROM_CHROMIUM to one")
    return playwright.chromium.launch(executable_path=path)


def install_chromium():
    download = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    try:
        subprocess.run([*download, *["--with-deps"] * is_root], check=True, timeout=240)
    except subprocess.SubprocessError:
        if not shutil.which("apt-get"):
            raise SystemExit("Install Chromium, or set CAROM_CHROMIUM to one") from None
        print("Playwright's download is out of reach; installing Debian's Chromium", flush=True)
        apt = [*["sudo"] * (not is_root), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.run([*apt, "update"], check=True)
        packages = ["chromium", "fonts-noto-cjk"]
        subprocess.run([*apt, "install", "-y", "--no-install-recommends", *packages], check=True)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        found = find_chromium(playwright)
    if not found:
        install_chromium()
