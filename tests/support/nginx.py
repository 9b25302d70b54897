"""Real nginx, as the manual's HTTPS reverse proxy with a path prefix, or as a static host."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

from tests.support.certificates import write_certificate
from tests.support.needs import require
from tests.support.server import wait_until

GUIDE = Path(__file__).parents[2] / "docs" / "server.md"

NGINX = """
daemon off; master_process off; pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    server {{ {server} }}
}}
"""
PROXY = """
listen 127.0.0.1:{port} ssl;
ssl_certificate site.pem; ssl_certificate_key site.key;
{location}
location /no-upgrade/ {{ proxy_pass {relay}/; }}
"""
STATIC = "listen 127.0.0.1:{port}; include /etc/nginx/mime.types; root {root};"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def program(name):
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    require(path, name)
    return path


@contextmanager
def listening(command, port, output):
    def answers():
        assert process.poll() is None, output.read_text()
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with output.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file) as process:
        try:
            wait_until(answers, command[0])
            yield
        finally:
            process.kill()


def _nginx(folder, port, server):
    command = [program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    (folder / "nginx.conf").write_text(NGINX.format(server=server))
    return listening(command, port, folder / "output")


@contextmanager
def static_host(root):
    """Serves a folder with nothing but the types that nginx comes with. Gives its address."""
    port = free_port()
    with _nginx(root.parent, port, STATIC.format(port=port, root=root)):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def behind_nginx(folder, url):
    port = free_port()
    write_certificate(folder)
    documented = re.search("```nginx\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL)[1]
    location = documented.replace("http://127.0.0.1:8048", url)
    with _nginx(folder, port, PROXY.format(port=port, location=location, relay=url)):
        public = f"https://127.0.0.1:{port}/koikoi"
        yield SimpleNamespace(url=public, port=port, certificate=folder / "site.pem")
