"""Chromium, through the WebDriver protocol."""

import base64
import contextlib
import json
import os
import shutil
import subprocess
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from workspace import PATIENCE_SECONDS

ENTER = "\ue007"
LOOPBACK = urllib.request.build_opener(urllib.request.ProxyHandler({}))

Found = TypeVar("Found")


def call(url: str, body: Any = None, method: str | None = None,
         headers: dict[str, str] | None = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(
        url, data, {"Content-Type": "application/json", **(headers or {})}, method=method)
    with LOOPBACK.open(request, timeout=PATIENCE_SECONDS) as reply:
        return json.loads(reply.read() or "null")


def eventually(find: Callable[[], Found], describe: Callable[[], object] = lambda: "") -> Found:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline, f"it never happened: {describe()}"
        time.sleep(0.01)
    return found


class Browser:
    def __enter__(self) -> "Browser":
        with contextlib.ExitStack() as stack:
            driver = stack.enter_context(
                subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True))
            stack.callback(driver.terminate)
            assert driver.stdout
            started = next(line for line in driver.stdout if "successfully" in line)
            self.url = f"http://127.0.0.1:{started.split()[-1].rstrip('.')}/session"
            flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                     "--disable-background-networking", "--disable-component-update",
                     "--disable-sync", "--disable-dev-shm-usage",
                     "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                     *(["--no-sandbox"] if os.geteuid() == 0 else [])]
            options = {"binary": shutil.which("chromium"), "args": flags}
            session = call(self.url, {"capabilities": {"alwaysMatch": {
                "goog:chromeOptions": options, "goog:loggingPrefs": {"browser": "SEVERE"},
                "timeouts": {"implicit": PATIENCE_SECONDS * 500,
                             "script": PATIENCE_SECONDS * 1000}}}})
            self.url += "/" + session["value"]["sessionId"]
            stack.callback(call, self.url, method="DELETE")
            self.stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self.stack.close()

    def order(self, path: str, **body: Any) -> Any:
        return call(f"{self.url}/{path}", body)["value"]

    def run(self, script: str, *arguments: Any) -> Any:
        return self.order("execute/sync", script=script, args=arguments)

    def find(self, xpath: str) -> str:
        [element] = self.order("element", using="xpath", value=xpath).values()
        return f"element/{element}"

    def click(self, xpath: str) -> None:
        self.order(self.find(xpath) + "/click")

    def type(self, text: str, into: str = "//input") -> None:
        self.order(self.find(into) + "/value", text=text + ENTER)

    def press(self, label: str) -> None:
        self.click(f"//button[text()='{label}']")

    def press_keys(self, keys: str) -> None:
        """They go to whatever has the focus."""
        strokes = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        self.order("actions", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])

    def text(self, selector: str = "body") -> str:
        return str(self.run("return document.querySelector(arguments[0])?.innerText ?? ''",
                            selector))

    def wait_for(self, part: str, within: str = "body") -> str:
        def text_with_part() -> str:
            text = self.text(within)
            return text if part in text else ""

        return eventually(text_with_part, lambda: f"{part!r} in {self.text(within)!r}")

    def emulate(self, width: int, height: int, scheme: str = "light", scale: float = 1) -> None:
        self.order("goog/cdp/execute", cmd="Emulation.setDeviceMetricsOverride", params={
            "width": width, "height": height, "deviceScaleFactor": scale, "mobile": False})
        self.order("goog/cdp/execute", cmd="Emulation.setEmulatedMedia", params={
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})

    def errors(self) -> list[str]:
        """What the console has shown since the last call."""
        return [entry["message"] for entry in self.order("se/log", type="browser")]

    def save_picture(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(call(f"{self.url}/screenshot")["value"]))
