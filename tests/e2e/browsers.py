"""Headless Chromium and Firefox, with the few WebDriver commands that the page's tests need."""

import json
import os
import shutil
import socket
import subprocess
import time

from selenium import webdriver
from selenium.webdriver.chrome.service import Service


def program(name, package):
    path = shutil.which(name)
    assert path, f"install {package}"
    return path


def wait_for(find, seconds=60):
    """What `find` returns, once that is true."""
    deadline = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found


class Chromium:
    FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
             "--disable-background-networking", "--disable-component-update"]

    def __init__(self, profile):
        options = webdriver.ChromeOptions()
        options.binary_location = program("chromium", "chromium")
        for flag in self.FLAGS + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        options.add_argument(f"--user-data-dir={profile}")
        service = Service(program("chromedriver", "chromium-driver"))
        self.driver = webdriver.Chrome(service=service, options=options)

    def close(self):
        self.driver.quit()

    def visit(self, address):
        self.driver.get(address)

    def back(self):
        self.driver.back()

    def script(self, text, *arguments):
        return self.driver.execute_script(text, *arguments)

    def act(self, source):
        self.driver.execute("actions", {"actions": [source]})

    def resize(self, width, height):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def complaints(self):
        """What came on the console since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")]


class Firefox:
    """Debian has no geckodriver, so this speaks Marionette, the protocol that it would use."""

    PREFERENCES = {
        "marionette.port": 0,
        "network.dns.disabled": True,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "dom.ipc.processPrelaunch.enabled": False,
        # With it, userChrome.css can let the window be as narrow as a phone.
        "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    }

    def __init__(self, profile):
        (profile / "user.js").write_text("".join(
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
            for name, value in self.PREFERENCES.items()))
        (profile / "chrome").mkdir()
        (profile / "chrome/userChrome.css").write_text(
            ":root { min-width: 0 !important; } #navigator-toolbox { display: none !important; }")
        self.log = profile / "output"
        self.logged = 0
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [program("firefox-esr", "firefox-esr"), "--headless", "--marionette", "--no-remote",
                 "--profile", profile], stdout=log, stderr=log,
                env={**os.environ, "HOME": str(profile)})
        try:
            self.connect(profile / "MarionetteActivePort")
        except BaseException:
            self.close()
            raise

    def connect(self, port_file):
        port = int(wait_for(lambda: port_file.exists() and port_file.read_text(), seconds=180))
        self.stream = socket.create_connection(("127.0.0.1", port), timeout=180).makefile("rwb")
        self.receive()
        self.send("NewSession")

    def receive(self):
        length = b""
        while (byte := self.stream.read(1)) != b":":
            assert byte, f"Firefox has gone: {self.log.read_text()}"
            length += byte
        return json.loads(self.stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert not error, error
        return result

    def close(self):
        self.process.terminate()
        self.process.wait()

    def visit(self, address):
        self.send("Navigate", url=address)
        # Marionette does not wait for another file if its address ends in the same fragment.
        wait_for(lambda: self.script(
            "return document.readyState === 'complete' && location.href === arguments[0]", address))

    def back(self):
        self.send("Back")

    def script(self, text, *arguments):
        return self.send("ExecuteScript", script=text, args=arguments)["value"]

    def act(self, source):
        self.send("PerformActions", actions=[source])

    def resize(self, width, height):
        self.send("SetWindowRect", width=width, height=height)

    def complaints(self):
        """The page's errors since the last call."""
        lines = self.log.read_text().splitlines()
        fresh, self.logged = lines[self.logged:], len(lines)
        return [line for line in fresh if line.startswith("JavaScript") and "report.html" in line]
