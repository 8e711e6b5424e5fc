"""A TLS proxy on loopback."""

import ssl
import subprocess
from contextlib import contextmanager, suppress

import httpx2

from kits.docs import blocks
from kits.servers.processes import Background, free_port

NGINX = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fast; uwsgi_temp_path u; scgi_temp_path s;
    include site.conf;
}
"""


@contextmanager
def behind_nginx(api, folder):
    """A client of nginx and its trust, with the manual's configuration but for its ports and its certificate."""
    ((_, site),) = blocks("docs/serving.md", "nginx")
    port, subject = free_port(), ["-subj", "/CN=spire", "-addext", "subjectAltName=IP:127.0.0.1"]
    certify = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "spire.key", "-out", "spire.pem"]
    subprocess.run([*certify, *subject], cwd=folder, check=True, capture_output=True)
    trust = ssl.create_default_context(cafile=folder / "spire.pem")
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace("/etc/ssl", str(folder))
    (folder / "site.conf").write_text(site.replace("127.0.0.1:8000", api.client.base_url.netloc.decode()))
    (folder / "nginx.conf").write_text(NGINX)
    with (
        Background(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx,
        httpx2.Client(base_url=f"https://127.0.0.1:{port}", verify=trust, trust_env=False, timeout=60) as client,
    ):

        def answers():
            with suppress(httpx2.TransportError):
                return client.get("/api/v1/health").is_success

        nginx.running_until(answers)
        yield client, trust
