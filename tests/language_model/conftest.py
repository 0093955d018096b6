"""A mock of an OpenAI-compatible server on loopback, whose faults a test chooses."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


def completion(content):
    text = content if isinstance(content, str) else json.dumps({"answers": content})
    return {"choices": [{"message": {"content": text}, "finish_reason": "stop"}], "usage": {"total_tokens": 1000}}


def teacher(asked):
    """Each "idea N" needs the one before."""
    numbers = [int(item["item"].split()[-1]) for item in asked["items"]]
    return 200, completion([{"item": f"idea {n}", "needs": [f"Idea {n - 1}"] * (n > 0)} for n in numbers])


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        asked = json.loads(body["messages"][1]["content"])
        self.server.asked.append(asked)
        self.server.keys.add(self.headers["Authorization"])
        status, reply = self.server.answer(asked)
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(reply if isinstance(reply, bytes) else json.dumps(reply).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.keys, server.url = [], set(), f"http://127.0.0.1:{server.server_port}/v1"
        server.answer = server.teacher = teacher
        server.completion = completion
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
