"""A loopback server that stands in for every publisher, and can be told to misbehave.

    python tests/stand_in.py ../shared/terrain /tmp        # prints the address to put in PLANETFALL_MIRROR

It has a process of its own, since GDAL holds Python's lock while it waits for some answers.
"""

import json
import re
import subprocess
import sys
import threading
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

_PAGE = b"<!DOCTYPE html><html><body>This site has moved.</body></html>"
_LAYOUT_FAULTS = {"lost scale": {"tells_scale": False}, "shifted": {"shift": 180.0}}


class StandIn:
    def __init__(self, address):
        self.address = address

    def _post(self, order):
        with closing(HTTPConnection(self.address.removeprefix("http://"))) as connection:
            connection.request("POST", "/", json.dumps(order))
            return json.load(connection.getresponse())

    def reset(self):
        """Forgets its faults and its counts."""
        self._post({"reset": True})

    def misbehave(self, fault, on="", after=0, times=10**9):
        """Answers wrongly for paths that hold `on`, `times` times, once `after` such requests have passed.

        `fault` is an HTTP status, "redirect", "no ranges", "cut", "page", "lost scale" or "shifted".
        """
        self._post({"fault": fault, "on": on, "after": after, "times": times})

    @property
    def counts(self):
        """`bytes` and `requests` by file name, `faults` that were served, and the most requests `at_once`."""
        return self._post({})


@contextmanager
def running(samples, folder):
    command = [sys.executable, "-c", _START, json.dumps(sys.path), __file__, samples, folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield StandIn(process.stdout.readline().strip())
        finally:
            process.kill()


_START = (
    "import json, runpy, sys; sys.path[:], sys.argv = json.loads(sys.argv[1]), sys.argv[2:];"
    "runpy.run_path(sys.argv[0], run_name='__main__')"
)


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, samples, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.samples, self.folder, self.lock, self.busy = samples, folder, threading.Lock(), 0
        self.reset()

    def reset(self):
        self.faults, self.counts = [], {"bytes": {}, "requests": {}, "faults": 0, "at_once": 0}

    def count(self, key, name, more):
        with self.lock:
            self.counts[key][name] = self.counts[key].get(name, 0) + more

    def fault_for(self, path):
        with self.lock:
            for order in (order for order in self.faults if order["on"] in path):
                order["after"] -= 1
                if -order["times"] <= order["after"] < 0:
                    self.counts["faults"] += 1
                    return order["fault"]
        return None

    def handle_error(self, *_):
        if not isinstance(sys.exception(), OSError):  # a client that hangs up is no error
            super().handle_error(*_)


class _Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def log_message(self, *_):
        pass

    def do_POST(self):
        order = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if order.get("reset"):
            self.server.reset()
        elif order:
            self.server.faults.append(order)
        self._answer(200, json.dumps(self.server.counts).encode())

    def do_GET(self):
        from published_files import published

        server, name = self.server, self.path.rpartition("/")[2]
        server.count("requests", name, 1)
        fault = None if self.path.startswith("/moved/") else server.fault_for(self.path)
        file = published(server.samples, server.folder, self.path, **_LAYOUT_FAULTS.get(fault, {}))
        if fault == "redirect":
            return self._answer(302, b"", Location=f"http://127.0.0.1:{server.server_port}/moved{self.path}")
        if fault == "page" or isinstance(fault, int) or file is None:
            return self._answer(200 if fault == "page" else fault if isinstance(fault, int) else 404, _PAGE)
        wanted = fault != "no ranges" and re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers["Range"] or "")
        start, stop = (int(wanted[1]), min(int(wanted[2]) + 1, file.size)) if wanted else (0, file.size)
        self._head(
            206 if wanted else 200,
            stop - start,
            {"Content-Range": f"bytes {start}-{stop - 1}/{file.size}"} if wanted else {},
        )
        if fault == "cut":
            stop, self.close_connection = (start + stop) // 2, True
        for first in range(start, stop if self.command == "GET" else 0, 1 << 20):
            with self._busy():
                content = file.read(first, min(first + (1 << 20), stop))
            server.count("bytes", name, len(content))
            self.wfile.write(content)
        return None

    do_HEAD = do_GET

    @contextmanager
    def _busy(self):
        with self.server.lock:
            self.server.busy += 1
            self.server.counts["at_once"] = max(self.server.counts["at_once"], self.server.busy)
        yield
        with self.server.lock:
            self.server.busy -= 1

    def _head(self, status, size, headers):
        self.send_response(status)
        for key, value in (headers | {"Content-Length": size}).items():
            self.send_header(key, value)
        self.end_headers()

    def _answer(self, status, content, **headers):
        self._head(status, len(content), headers)
        if self.command != "HEAD":
            self.wfile.write(content)


if __name__ == "__main__":
    with _Server(Path(sys.argv[1]), Path(sys.argv[2])) as served, suppress(KeyboardInterrupt):
        print(f"http://127.0.0.1:{served.server_port}", flush=True)
        served.serve_forever()
