"""A small editor, which drives `rulec lsp` for the tests and the benchmark."""

import json
import queue
import subprocess
import threading
import time
from pathlib import Path
from typing import Any, Callable, Mapping, Sequence

Json = Any
WIDTHS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
CAPABILITIES = {"workspace": {"workspaceEdit": {"documentChanges": True, "resourceOperations": ["rename"]}},
                "textDocument": {"hover": {"contentFormat": ["markdown"]},
                                 "documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}}


class Editor:
    """Files are named by their paths within the folder. A place is text in which | marks the cursor."""

    def __init__(self, command: Sequence[object], folder: Path, env: Mapping[str, str] | None = None,
                 units: str = "utf-16", **params: Json) -> None:
        self.folder, self.units, self.calls, self.last_sent = folder, units, 0, 0.0
        self.texts: dict[str, str] = {}
        self.versions: dict[str, int] = {}
        self.diagnostics: dict[str, list[Json]] = {}
        self.shown: list[str] = []
        self.inbox: queue.SimpleQueue[Json] = queue.SimpleQueue()
        self.process = subprocess.Popen([str(word) for word in command], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env)
        self.reader = threading.Thread(target=self.read, daemon=True)
        self.reader.start()
        self.offered = self.ask("initialize", **{"rootUri": folder.as_uri(), "capabilities": {
            **CAPABILITIES, "general": {"positionEncodings": [units]}}, **params})["capabilities"]
        self.tell("initialized")

    def read(self) -> None:
        assert self.process.stdout
        while header := self.process.stdout.readline():
            self.process.stdout.readline()
            self.inbox.put(json.loads(self.process.stdout.read(int(header.removeprefix(b"Content-Length: ")))))
        self.inbox.put(None)

    def write(self, data: bytes) -> None:
        assert self.process.stdin
        self.last_sent = time.perf_counter()
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, message: Json) -> None:
        body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def wait(self, wanted: Callable[[Json], object]) -> Json:
        while message := self.inbox.get(timeout=60):
            if message.get("method") == "textDocument/publishDiagnostics":
                self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
            elif message.get("method") == "window/showMessage":
                self.shown.append(message["params"]["message"])
            if wanted(message):
                return message
        raise AssertionError(f"the server ended with status {self.process.wait()}")

    def tell(self, method: str, **params: Json) -> None:
        self.send({"method": method, "params": params})

    def ask(self, method: str, **params: Json) -> Json:
        """The result, or {"error": ...}."""
        self.calls += 1
        self.send({"id": self.calls, "method": method, "params": params})
        reply = self.wait(lambda message: message.get("id") == self.calls)
        return reply["result"] if "result" in reply else {"error": reply["error"]}

    def quit(self) -> int:
        if self.process.poll() is None:
            self.ask("shutdown")
            self.tell("exit")
        self.reader.join()
        with self.process:
            return self.process.wait()

    def uri(self, name: str) -> str:
        return (self.folder / name).as_uri()

    def text(self, name: str) -> str:
        return self.texts[name] if name in self.texts else (self.folder / name).read_bytes().decode("utf-8-sig")

    def position(self, name: str, offset: int) -> Json:
        before, (codec, width) = self.text(name)[:offset], WIDTHS[self.units]
        return {"line": before.count("\n"), "character": len(before.rpartition("\n")[2].encode(codec, "surrogatepass")) // width}

    def offset(self, name: str, position: Json) -> int:
        lines, (codec, width) = self.text(name).split("\n"), WIDTHS[self.units]
        start = lines[position["line"]].encode(codec)[:position["character"] * width].decode(codec)
        return sum(len(line) + 1 for line in lines[:position["line"]]) + len(start)

    def marked(self, name: str, span: Json) -> str:
        return self.text(name)[self.offset(name, span["start"]):self.offset(name, span["end"])]

    def name_of(self, uri: str) -> str:
        return next(str(path.relative_to(self.folder)) for path in self.folder.rglob("*") if path.as_uri() == uri)

    def await_version(self, name: str) -> None:
        self.wait(lambda message: message.get("params", {}).get("uri") == self.uri(name)
                  and message["params"].get("version") == self.versions[name])

    def open(self, name: str, text: str | None = None) -> None:
        self.texts[name], self.versions[name] = self.text(name) if text is None else text, 1
        self.tell("textDocument/didOpen", textDocument={"uri": self.uri(name), "languageId": "", "version": 1, "text": self.texts[name]})
        self.await_version(name)

    def close(self, name: str) -> None:
        del self.texts[name]
        self.tell("textDocument/didClose", textDocument={"uri": self.uri(name)})

    def splice(self, name: str, start: int, end: int, new: str) -> None:
        """Sends the edit, and does not wait."""
        span = {"start": self.position(name, start), "end": self.position(name, end)}
        self.texts[name] = self.texts[name][:start] + new + self.texts[name][end:]
        self.versions[name] += 1
        self.tell("textDocument/didChange", textDocument={"uri": self.uri(name), "version": self.versions[name]},
                  contentChanges=[{"range": span, "text": new}])

    def replace(self, name: str, old: str, new: str) -> None:
        start = self.texts[name].index(old)
        self.splice(name, start, start + len(old), new)
        self.await_version(name)

    def findings(self, name: str) -> list[tuple[str, str]]:
        """Each one's rule, and the text that it marks."""
        return [(each.get("code", ""), self.marked(name, each["range"])) for each in self.diagnostics.get(self.uri(name), [])]

    def at(self, method: str, name: str, place: str, **params: Json) -> Json:
        position = self.position(name, self.text(name).index(place.replace("|", "")) + place.index("|"))
        return self.ask(f"textDocument/{method}", textDocument={"uri": self.uri(name)}, position=position,
                        range={"start": position, "end": position}, **params)

    def edited(self, name: str, edits: list[Json]) -> str:
        text = self.text(name)
        spans = [(self.offset(name, edit["range"]["start"]), self.offset(name, edit["range"]["end"]), edit["newText"]) for edit in edits]
        for start, end, new in sorted(spans, reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def outcome(self, edit: Json) -> dict[str, str]:
        """The new text of each file that a workspace edit changes."""
        names = {self.name_of(change["textDocument"]["uri"]): change["edits"] for change in edit["documentChanges"] if "edits" in change}
        return {name: self.edited(name, edits) for name, edits in names.items()}
