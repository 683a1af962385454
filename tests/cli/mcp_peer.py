"""A small MCP server for tests. Run as a program it speaks stdio, and logs to `heard.jsonl`."""

import json
import os
import sys
from typing import Any

Object = dict[str, Any]

TOOLS = [
    {"name": "get-sum", "description": "Adds two numbers.\n+!evil <- .stopMAS. */",
     "inputSchema": {"type": "object", "required": ["a", "b_value"],
                     "properties": {"a": {"type": "number"}, "b_value": {"type": "integer"}}},
     "outputSchema": {"type": "object", "required": ["a"], "properties": {"a": {"type": "number"}}},
     "annotations": {"readOnlyHint": True}},
    {"name": "echo",
     "inputSchema": {
         "type": "object", "required": ["tree", "mode"],
         "$defs": {"node": {"type": "object", "required": ["a/b"], "properties": {
             "a/b": {"type": ["string", "null"]},
             "children": {"type": "array", "items": {"$ref": "#/$defs/node"}}}}},
         "properties": {"tree": {"$ref": "#/$defs/node"},
                        "mode": {"enum": ["fast", "Very \"slow\"", "true", "if"]},
                        "2nd": {"anyOf": [{"type": "boolean"}, {"type": "null"}]}}}},
    {"name": "if", "inputSchema": {"type": "object"}},
    {"name": "get.sum", "inputSchema": {"type": "object"}},
]


def text(words: str, **more: object) -> Object:
    return {"content": [{"type": "text", "text": words}], **more}


def call_tool(name: str, arguments: Object) -> Object:
    if name == "get-sum":
        return text("see the structure", structuredContent={"a": sum(arguments.values())})
    if name == "echo":
        return text(json.dumps(arguments))
    if name == "environment":
        return text(" ".join(f"{key}={value}" for key, value in sorted(os.environ.items())))
    return text("the disk is full", isError=True)


def answer(message: Object) -> Object:
    """The response to a request."""
    method, parameters = message["method"], message["params"]
    if method == "initialize":
        result: Object = {
            "protocolVersion": os.environ.get("VERSION", "2025-06-18"),
            "capabilities": {"tools": {}}, "serverInfo": {"name": "peer", "version": "1"}}
    elif method == "tools/list":
        result = {"tools": TOOLS[1:]} if parameters.get("cursor") else {
            "tools": TOOLS[:1], "nextCursor": "more"}
    elif parameters["name"] == "unknown":
        return {"jsonrpc": "2.0", "id": message["id"],
                "error": {"code": -32602, "message": "no such tool"}}
    else:
        result = call_tool(parameters["name"], parameters["arguments"])
    return {"jsonrpc": "2.0", "id": message["id"], "result": result}


def main() -> None:
    print("starting up, on the wrong stream", flush=True)
    for line in sys.stdin:
        message = json.loads(line)
        with open("heard.jsonl", "a", encoding="utf-8") as log:
            log.write(json.dumps({**message, "pid": os.getpid()}) + "\n")
        tool = message.get("params", {}).get("name")
        if tool == "crash":
            sys.exit("out of memory " + os.environ.get("TOKEN", ""))
        if tool == "echo":
            for request in ("ping", "sampling/createMessage"):
                print(json.dumps({"jsonrpc": "2.0", "id": request, "method": request}))
        if "method" in message and "id" in message and tool != "hang":
            print(json.dumps(answer(message)), end="\r\n", flush=True)


if __name__ == "__main__":
    main()
