"""Drives pages in a headless browser, with the mouse and keys of a reader."""

import base64
import csv
import io
import os
import shutil
import subprocess
import time
from urllib.parse import parse_qsl

import pytest
from conftest import typed
from records import ROOT

webdriver = pytest.importorskip("selenium.webdriver")
Keys = webdriver.Keys

AXE = ROOT / "tests/browser/node_modules/axe-core/axe.min.js"
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --disable-dev-shm-usage --lang=en-US""".split()
DESKTOP, PHONE = (1400, 900), (390, 844)
TYPED = "return new URLSearchParams(location.hash.slice(1)).get(arguments[0]) === arguments[1]"
DRAWN = "return performance.getEntriesByName('drawn').length"
CATCH_CSV = """let blob;
URL.createObjectURL = (given) => ((blob = given), "");
HTMLAnchorElement.prototype.click = () => {};
document.querySelector(`#report-${arguments[0]} [data-key=csv]`).click();
return blob.text();"""


def eventually(read):
    """The first true value that `read` gives. The test's own time limit ends the wait."""
    while not (value := read()):
        time.sleep(0.02)
    return value


def program(name):
    return shutil.which(name) or pytest.skip(f"needs {name} on PATH")


class Browser:
    """What any engine can do. A subclass starts `driver`, which saves files in `downloads`."""

    def open(self, page, view=""):
        """Loads the page afresh. `view` is what follows the # in its address."""
        self.driver.get("about:blank")
        self.driver.get(f"{page.as_uri()}#{view}")
        eventually(lambda: self.run(DRAWN))

    def quit(self):
        self.driver.quit()

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def each(self, selector, expression):
        """The value of `expression` for each visible `node` that matches."""
        nodes = "[...document.querySelectorAll(arguments[0])].filter((n) => n.checkVisibility())"
        return self.run(f"return {nodes}.map((node) => {expression})", selector)

    def texts(self, selector):
        return self.each(selector, "node.textContent")

    def find(self, selector, text=None):
        nodes = self.each(selector, "[node, node.textContent]")
        node = next(node for node, own in nodes if text in (None, own))
        if not self.run("return arguments[0].closest('#controls')", node):
            self.run("arguments[0].scrollIntoView({block: 'center'})", node)
        return node

    def click(self, selector, text=None):
        self.find(selector, text).click()

    def pick(self, name, value):
        self.driver.find_element("css selector", f"[name={name}] [value={value}]").click()

    def view(self):
        """The choices in the address."""
        return dict(parse_qsl(self.run("return location.hash.slice(1)")))

    def top(self, selector):
        return self.each(selector, "node.getBoundingClientRect().top")[0]

    def focused(self, expression="node.textContent"):
        return self.run(f"const node = document.activeElement; return {expression}")

    def keys(self, name, *keys):
        """Into a field of the controls."""
        self.find(f"#controls [name={name}]").send_keys(*keys)

    def type(self, name, text):
        self.keys(name, text)
        eventually(lambda: self.run(TYPED, name, text))

    def press(self, *keys):
        """Gives the text of what then has the focus."""
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()
        return self.focused()

    def drag(self, selector, start, end):
        """From one share of the element's width to another."""
        node = self.find(selector)
        left, right = (round((share - 0.5) * node.rect["width"]) for share in (start, end))
        moves = webdriver.ActionChains(self.driver, duration=0)
        moves.move_to_element_with_offset(node, left, 0).click_and_hold()
        moves.move_by_offset(right - left, 0).release().perform()

    def table(self, report, part="tbody"):
        """The rows in view, as dicts by heading."""
        headings = self.texts(f"#report-{report} .rows thead th")
        spread = "[...node.cells].flatMap((cell) => Array(cell.colSpan).fill(cell.textContent))"
        rows = self.each(f"#report-{report} .rows {part} tr", spread)
        return [dict(zip(headings, row)) for row in rows]

    def downloaded(self, report):
        """Presses the report's Save CSV, and gives the file's text."""
        path = self.downloads / f"{report}.csv"
        path.unlink(missing_ok=True)
        self.click(f"#report-{report} button", "Save CSV")
        eventually(lambda: path.exists() and path.stat().st_size)
        return path.read_text("utf-8")

    def saved(self, report):
        """The rows that Save CSV would save, caught on their way to the disk, which is slow."""
        rows = csv.DictReader(io.StringIO(self.run(CATCH_CSV, report)))
        return [{name: typed(cell) for name, cell in row.items()} for row in rows]

    def serious_violations(self):
        if not AXE.exists():
            pytest.skip("needs axe: npm ci --prefix tests/browser")
        self.driver.set_script_timeout(3600)  # The test's own limit is what counts.
        self.run(AXE.read_text("utf-8"))
        found = self.run("return axe.run({resultTypes: ['violations']}).then((r) => r.violations)")
        return [
            (violation["id"], [node["html"][:200] for node in violation["nodes"][:3]])
            for violation in found
            if violation["impact"] in ("serious", "critical")
        ]


class Chromium(Browser):
    def __init__(self, folder):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium-browser") or program("chromium")
        as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        for flag in [*FLAGS, *as_root, f"--user-data-dir={folder / 'profile'}"]:
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        service = webdriver.chrome.service.Service(program("chromedriver"))
        self.driver = webdriver.Chrome(service=service, options=options)
        self.downloads = folder
        self.command("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
        # Far from UTC, since the reader's zone must not shift the mainframe's times.
        self.command("Emulation.setTimezoneOverride", timezoneId="Pacific/Auckland")

    def command(self, name, **parameters):
        return self.driver.execute_cdp_cmd(name, parameters)

    def open(self, page, view="", size=DESKTOP, theme="light", scripts=True):
        self.driver.get("about:blank")
        metrics = dict(width=size[0], height=size[1], deviceScaleFactor=1, mobile=False)
        self.command("Emulation.setDeviceMetricsOverride", **metrics)
        scheme = {"name": "prefers-color-scheme", "value": theme}
        self.command("Emulation.setEmulatedMedia", features=[scheme])
        self.command("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.driver.get(f"{page.as_uri()}#{view}")
        eventually(lambda: not scripts or self.run(DRAWN) or self.assert_quiet())

    def assert_quiet(self):
        assert [entry["message"] for entry in self.driver.get_log("browser")] == []

    def tap(self, selector, share=0.5):
        """With a finger, at a share of the element's width."""
        box = self.run("return arguments[0].getBoundingClientRect()", self.find(selector))
        point = {"x": box["left"] + share * box["width"], "y": box["top"] + box["height"] / 2}
        self.command("Input.dispatchTouchEvent", type="touchStart", touchPoints=[point])
        self.command("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def printed(self):
        """The text of each page, on A4."""
        pdf = self.downloads / "printed.pdf"
        sheet = self.command("Page.printToPDF", paperWidth=8.27, paperHeight=11.69)
        pdf.write_bytes(base64.b64decode(sheet["data"]))
        text = subprocess.check_output([program("pdftotext"), "-layout", pdf, "-"], text=True)
        return text.split("\f")[:-1]


class Firefox(Browser):
    def __init__(self, folder):
        options = webdriver.FirefoxOptions()
        options.binary_location = program("firefox-esr")
        for flag in ["-headless", f"--width={DESKTOP[0]}", f"--height={DESKTOP[1]}"]:
            options.add_argument(flag)
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(folder))
        options.set_preference("browser.download.alwaysOpenPanel", False)
        service = webdriver.firefox.service.Service(program("geckodriver"), log_path=os.devnull)
        self.driver = webdriver.Firefox(service=service, options=options)
        self.downloads = folder


class WebKit(Browser):
    """It has no headless mode, so it needs a display, such as xvfb-run gives."""

    def __init__(self, folder):
        if not os.environ.get("DISPLAY"):
            pytest.skip("needs a display")
        (folder / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{folder}"\n')
        places = {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "CACHE", "DATA")}
        options = webdriver.WebKitGTKOptions()
        del options.capabilities["platform"]  # Which Selenium would warn of.
        self.service = webdriver.webkitgtk.service.Service(program("WebKitWebDriver"))
        self.service.env = os.environ | places
        self.service.start()
        self.driver = webdriver.Remote(self.service.service_url, options=options)
        self.driver.set_window_size(*DESKTOP)
        self.downloads = folder

    def quit(self):
        self.driver.quit()
        self.service.stop()
