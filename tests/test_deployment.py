"""The manual's nginx block, units and environment file, as they stand on its page."""

import re
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from tests.site import ROOT, serving, wait_for

PAGE = (ROOT / "docs/server/deployment.md").read_text(encoding="utf-8")
WRONG_PASSWORDS = 10


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


@pytest.fixture
def systemd():
    if sys.platform != "linux":
        pytest.skip("Only Linux has systemd.")
    return "systemd-analyze"


def test_systemd_accepts_the_units(systemd, tmp_path):
    for name, unit in zip(("icetea-web", "icetea-worker@"), blocks("ini"), strict=True):
        assert "Wants=network-online.target" in unit
        unit = unit.replace("/opt/icetea/bin/icetea", f"{sys.executable} -m icetea_site")
        (tmp_path / f"{name}.service").write_text(unit)
    units = [tmp_path / "icetea-web.service", tmp_path / "icetea-worker@1.service"]
    done = subprocess.run([systemd, "verify", *units], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "icetea" not in done.stderr


def test_the_environment_file_has_a_random_key_and_only_values(tmp_path):
    [script] = (block for block in blocks("sh") if "cat > /etc/icetea.env" in block)
    subprocess.run(["sh", "-ec", script.replace("/etc/", f"{tmp_path}/")], check=True)
    file = tmp_path / "icetea.env"
    values = dict(line.split("=", 1) for line in file.read_text().splitlines())
    assert re.fullmatch("[0-9a-f]{64}", values["ICETEA_SECRET_KEY"])
    assert not re.search(r"[#\s]", "".join(values.values()))
    assert file.stat().st_mode & 0o077 == 0


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


@contextmanager
def nginx(folder, port, site_port):
    """Gives what a client needs to trust its certificate."""
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout icetea.key -out icetea.pem"
    certify += " -subj /CN=icetea -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    [block] = blocks("nginx")
    block = re.sub("/etc/ssl|/var/log/nginx", str(folder), block)
    block = block.replace("443", f"127.0.0.1:{port}").replace(":8000", f":{site_port}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{{scratch} {block}}}"
    )
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    process = subprocess.Popen([program, "-e", "stderr", "-c", folder / "nginx.conf"])
    try:
        wait_for(lambda: (folder / "pid").exists() or process.poll() is not None)
        yield ssl.create_default_context(cafile=folder / "icetea.pem")
    finally:
        process.terminate()
        process.wait(30)


def log_in(client, password):
    client.get("/login/")
    fields = {"username": "admin", "password": password}
    fields["csrfmiddlewaretoken"] = client.cookies["icetea_csrf"]
    return client.post("/login/", data=fields, headers={"Origin": str(client.base_url)})


def test_the_site_works_behind_the_nginx_block(home, tmp_path):
    port, site_port = free_port(), free_port()
    url = f"https://127.0.0.1:{port}"
    with (
        serving(home, "--port", str(site_port), ICETEA_URL=url) as site,
        nginx(tmp_path, port, site_port) as trust,
    ):

        def visitor(address):
            transport = httpx.HTTPTransport(verify=trust, local_address=address)
            return httpx.Client(base_url=url, transport=transport, timeout=120)

        admin = visitor("127.0.0.1")
        assert admin.get("/").headers["Location"].startswith("/login/")
        if sys.platform == "linux":
            stranger = visitor("127.0.0.2")
            answers = [log_in(stranger, "guess") for _ in range(WRONG_PASSWORDS)]
            assert answers[-1].status_code == 429
        assert log_in(admin, site.admin_password).status_code == 302
        assert "Translate" in admin.get("/").text

        key = site.command("create_key", "admin").stdout.strip()
        asked = {"source": "en", "target": "ar", "api_key": key}
        # Above the megabyte that nginx allows by default.
        page = b"<p>The UN met.</p><!--" + b" " * 2**21 + b"-->"
        answer = admin.post("/translate_file", params=asked, files={"file": ("a.html", page)})
        link = answer.json()["translatedFileUrl"]
        assert link.startswith(url)
        assert "المتحدة" in admin.get(link).text
    logged = (tmp_path / "icetea.log").read_text()
    assert "/translate_file" in logged
    assert key not in logged
