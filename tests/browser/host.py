"""A plain static host on loopback, with no special headers and no compression."""

import os
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PROGRAM = Path(os.environ["MINIKAFKA"])
SITE = PROGRAM.parent / "web"
TEACHER = "10.77.0.1"


def start_network():
    """Brings up loopback, and gives it an address that a browser does not trust as it trusts localhost."""
    if os.environ.get("MINIKAFKA_OUTER_NETWORK") in (None, os.readlink("/proc/self/ns/net")):
        raise RuntimeError("Run this with ./run web, which gives it a network of its own.")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    subprocess.run(["ip", "address", "replace", f"{TEACHER}/32", "dev", "lo"], check=True)


class Host:
    """Serves the built folder under /course/NAME/, for any NAME. Each NAME has its own storage in the browser."""

    def __init__(self):
        host = self
        self.is_up = True
        self.bytes_sent = 0

        class Handler(SimpleHTTPRequestHandler):
            def handle(self):
                if host.is_up:
                    super().handle()

            def translate_path(self, path):
                return super().translate_path("/" + "/".join(path.split("?")[0].split("/")[3:]))

            def copyfile(self, source, output):
                host.bytes_sent += os.fstat(source.fileno()).st_size
                super().copyfile(source, output)

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), lambda *it: Handler(*it, directory=SITE))
        self.origin = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def url(self, name):
        return f"{self.origin}/course/{name}/"

    def close(self):
        self.server.shutdown()
        self.server.server_close()
