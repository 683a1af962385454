"""An MCP server over stdio with one tool, which searches the Markdown files of a folder."""

import json
import re
import sys
from pathlib import Path
from typing import Any

MOST_PASSAGES = 4
SEARCH = {
    "name": "search",
    "description": "Finds the paragraphs that have the most of these keywords.",
    "inputSchema": {"type": "object", "properties": {"keywords": {"type": "string"}},
                    "required": ["keywords"]},
    "annotations": {"readOnlyHint": True},
}


def words_of(text: str) -> set[str]:
    return set(re.findall(r"\w{3,}", text.lower()))


def search(folder: Path, keywords: str) -> list[dict[str, str]]:
    def matches(passage: dict[str, str]) -> int:
        return len(words_of(keywords) & words_of(passage["text"]))

    passages = [{"source": path.name, "text": paragraph.strip()}
                for path in sorted(folder.rglob("*.md"))
                for paragraph in path.read_text(encoding="utf-8-sig").split("\n\n")]
    return sorted(filter(matches, passages), key=matches, reverse=True)[:MOST_PASSAGES]


def answer(folder: Path, method: str, parameters: dict[str, Any]) -> dict[str, Any]:
    if method == "initialize":
        return {"result": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}},
                           "serverInfo": {"name": "library", "version": "1"}}}
    if method == "ping":
        return {"result": {}}
    if method == "tools/list":
        return {"result": {"tools": [SEARCH]}}
    if method == "tools/call" and parameters["name"] == "search":
        found = {"passages": search(folder, parameters["arguments"]["keywords"])}
        return {"result": {"content": [{"type": "text", "text": json.dumps(found)}],
                           "structuredContent": found}}
    return {"error": {"code": -32601, "message": "the library can only search"}}


def main() -> None:
    for line in sys.stdin.buffer:
        message = json.loads(line)
        if "id" in message:
            reply = answer(Path(sys.argv[1]), message["method"], message.get("params", {}))
            print(json.dumps({"jsonrpc": "2.0", "id": message["id"], **reply}), flush=True)


if __name__ == "__main__":
    main()
