#!/usr/bin/env python3
"""A pretend cluster behind a real HTTP API, on loopback. Usage: service.py [PORT]

  GET /latency/api                      {"ms": 300}
  GET, PUT /replicas/api                {"count": 2}
  GET, PUT /traffic/api                 {"count": 600}; the latency is this over the replicas
  PUT /machines/api                     {"count": 4}; sets machines aside for that many replicas
"""

import json
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

counts = {"/replicas/api": 2, "/machines/api": 2, "/traffic/api": 600}


class Cluster(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        if self.path == "/latency/api":
            self.reply(200, {"ms": round(counts["/traffic/api"] / counts["/replicas/api"])})
        elif self.path in counts:
            self.reply(200, {"count": counts[self.path]})
        else:
            self.reply(404, {"error": "there is no such thing"})

    def do_PUT(self) -> None:
        try:
            count = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["count"]
        except (KeyError, TypeError, ValueError):
            count = None
        if not isinstance(count, int) or count < 1:
            return self.reply(400, {"error": 'the body must be like {"count": 3}'})
        if self.path in counts:
            counts[self.path] = count
            print(f"{self.path} is now {count}", flush=True)
        self.do_GET()

    def reply(self, status: int, body: object) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """Only changes are worth a line."""


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8642), Cluster)
    print(f"http://127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()
