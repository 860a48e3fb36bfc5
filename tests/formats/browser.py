"""Headless Chromium, driven through ChromeDriver's WebDriver protocol."""
import json
import os
import re
import shutil
import subprocess
import urllib.request

OFFLINE = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
           "--disable-background-networking", "--disable-component-update",
           "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND"]


class Browser:
    def __enter__(self):
        self.driver = subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True)
        started = next(line for line in self.driver.stdout if "started successfully" in line)
        self.address = "http://127.0.0.1:%s/session" % re.search(r"port (\d+)", started)[1]
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        # Chromium does not start as root with its sandbox.
        flags = OFFLINE + (["--no-sandbox"] if os.geteuid() == 0 else [])
        session = self.send("", {"capabilities": {"alwaysMatch": {
            "goog:chromeOptions": {"binary": shutil.which("chromium"), "args": flags},
            "goog:loggingPrefs": {"browser": "ALL", "performance": "ALL"}}}})
        self.address += "/" + session["sessionId"]
        return self

    def __exit__(self, *_):
        self.send("", None, "DELETE")
        self.driver.terminate()
        self.driver.communicate()

    def send(self, path, body, method="POST"):
        request = urllib.request.Request(self.address + path, body and json.dumps(body).encode(), method=method)
        with self.opener.open(request, timeout=120) as reply:
            return json.load(reply)["value"]

    def devtools(self, command, **parameters):
        return self.send("/goog/cdp/execute", {"cmd": command, "params": parameters})

    def open(self, page, width=1000, scheme="light", scripts=True):
        self.devtools("Emulation.setDeviceMetricsOverride", width=width, height=800, deviceScaleFactor=1, mobile=False)
        self.devtools("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.devtools("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.requests()
        self.send("/url", {"url": page.as_uri()})

    def value(self, expression):
        return self.devtools("Runtime.evaluate", expression=expression, returnByValue=True)["result"]["value"]

    def press(self, selector, keys):
        (element,) = self.send("/element", {"using": "css selector", "value": selector}).values()
        self.send(f"/element/{element}/value", {"text": keys})

    def console(self):
        return self.send("/se/log", {"type": "browser"})

    def requests(self):
        """The addresses asked for since the last call."""
        events = (json.loads(entry["message"])["message"] for entry in self.send("/se/log", {"type": "performance"}))
        return [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]
