"""Just enough of an editor to time `slidec lsp`."""

import json
import os
import queue
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

Json = dict[str, Any]

URI = "file:///benchmark.slide"
PATIENCE_SECONDS = 120


class Editor:
    """One open file. Its text must be ASCII, so that a character is a column."""

    def __init__(self, pid: int, requests: IO[bytes], replies: IO[bytes]) -> None:
        self.pid = pid
        self.text = ""
        self.version = 0
        self.published: Json = {}
        self.searching = False
        self._requests = requests
        self._last_id = 0
        self._inbox: queue.Queue[Json] = queue.Queue()
        threading.Thread(target=self._read, args=(replies,), daemon=True).start()

    def _read(self, replies: IO[bytes]) -> None:
        while header := replies.readline():
            replies.readline()
            self._inbox.put(json.loads(replies.read(int(header.split(b":")[1]))))

    def _send(self, message: Json) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._requests.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._requests.flush()

    def _receive(self) -> Json:
        message = self._inbox.get(timeout=PATIENCE_SECONDS)
        if "method" in message and "id" in message:
            self._send({"id": message["id"], "result": None})
        elif message.get("method") == "textDocument/publishDiagnostics":
            self.published = message["params"]
        elif message.get("method") == "$/progress":
            self.searching = message["params"]["value"]["kind"] != "end"
        return message

    def notify(self, method: str, params: Json) -> None:
        self._send({"method": method, "params": params})

    def request(self, method: str, params: Json) -> Any:
        self._last_id += 1
        self._send({"id": self._last_id, "method": method, "params": params})
        while True:
            message = self._receive()
            if "method" not in message and message["id"] == self._last_id:
                return message["result"]

    def wait_until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._receive()

    def wait_for(self, condition: Callable[[list[str]], bool]) -> None:
        """Waits until the codes of the current version's diagnostics meet the condition."""
        self.wait_until(
            lambda: (
                self.published.get("version") == self.version
                and condition(
                    [found["code"] for found in self.published["diagnostics"]]
                )
            )
        )

    def position(self, offset: int) -> Json:
        column = offset - self.text.rfind("\n", 0, offset) - 1
        return {"line": self.text.count("\n", 0, offset), "character": column}

    def open(self, text: str) -> None:
        self.text, self.version = text, 1
        file = {"uri": URI, "languageId": "slide", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": file})

    def edit(self, start: int, end: int, new: str) -> None:
        span = {"start": self.position(start), "end": self.position(end)}
        self.text = self.text[:start] + new + self.text[end:]
        self.version += 1
        file = {"uri": URI, "version": self.version}
        changes = [{"range": span, "text": new}]
        self.notify(
            "textDocument/didChange", {"textDocument": file, "contentChanges": changes}
        )

    def write(self, text: str) -> None:
        self.edit(0, len(self.text), text)

    def hover(self, offset: int) -> str:
        params = {"textDocument": {"uri": URI}, "position": self.position(offset)}
        return str(self.request("textDocument/hover", params)["contents"]["value"])

    def peak_mebibytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024

    def threads(self) -> list[tuple[str, str]]:
        """The name and the state of each thread."""
        stats = (
            path.read_text() for path in Path(f"/proc/{self.pid}/task").glob("*/stat")
        )
        parts = (stat.partition("(")[2].rpartition(") ") for stat in stats)
        return [(name, rest[0]) for name, _, rest in parts]

    def cpu_seconds_during(self, seconds: float) -> float:
        def ticks() -> int:
            stat = Path(f"/proc/{self.pid}/stat").read_text()
            user, system = stat.rpartition(") ")[2].split()[11:13]
            return int(user) + int(system)

        before = ticks()
        time.sleep(seconds)
        return (ticks() - before) / os.sysconf("SC_CLK_TCK")


@contextmanager
def editing(slidec: Path, text: str, **settings: object) -> Iterator[Editor]:
    pipe = subprocess.PIPE
    with subprocess.Popen([slidec, "lsp"], stdin=pipe, stdout=pipe) as server:
        assert server.stdin and server.stdout
        try:
            editor = Editor(server.pid, server.stdin, server.stdout)
            capabilities = {"window": {"workDoneProgress": True}}
            options = {"slide": settings}
            editor.request(
                "initialize",
                {"capabilities": capabilities, "initializationOptions": options},
            )
            editor.notify("initialized", {})
            editor.open(text)
            yield editor
        finally:
            server.kill()
