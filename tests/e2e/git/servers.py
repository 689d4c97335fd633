"""Git servers on loopback that ask for credentials."""

import asyncio
import base64
import contextlib
import http.server
import os
import shlex
import subprocess
import threading
import warnings
from urllib.parse import urlsplit

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import asyncssh

PASSWORD = "open-sesame"


class Backend(http.server.BaseHTTPRequestHandler):
    def body(self):
        if self.headers["Transfer-Encoding"] != "chunked":
            return self.rfile.read(int(self.headers["Content-Length"] or 0))
        chunks = []
        while size := int(self.rfile.readline(), 16):
            chunks.append(self.rfile.read(size))
            self.rfile.readline()
        return b"".join(chunks)

    def do_GET(self):
        body, url = self.body(), urlsplit(self.path)
        if self.headers["Authorization"] != "Basic " + base64.b64encode(f"me:{PASSWORD}".encode()).decode():
            self.wfile.write(b"HTTP/1.0 401 Who\r\nWWW-Authenticate: Basic realm=git\r\n\r\n")
            return
        answer = subprocess.run(["git", "http-backend"], input=body, capture_output=True, env={
            "PATH": os.environ["PATH"], "GIT_PROJECT_ROOT": self.server.root, "GIT_HTTP_EXPORT_ALL": "1",
            "REMOTE_USER": "me", "REQUEST_METHOD": self.command, "PATH_INFO": url.path,
            "QUERY_STRING": url.query, "CONTENT_TYPE": self.headers["Content-Type"] or "",
            "HTTP_CONTENT_ENCODING": self.headers["Content-Encoding"] or "",
            "GIT_PROTOCOL": self.headers["Git-Protocol"] or ""})
        self.wfile.write(b"HTTP/1.0 200 OK\r\n" + answer.stdout)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def over_path(remote):
    """Each of these gives the remote's address, and the git configuration that a user needs for it."""
    yield str(remote), ""


@contextlib.contextmanager
def over_http(remote):
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Backend) as server:
        server.root = str(remote.parent)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield (f"http://127.0.0.1:{server.server_port}/{remote.name}",
                   f'[credential]\nhelper = "!echo username=me; echo password={PASSWORD}; :"\n')
        finally:
            server.shutdown()


async def serve_git(client):
    program, folder = shlex.split(client.command)
    assert program in ("git-upload-pack", "git-receive-pack")
    git = await asyncio.create_subprocess_exec(program, folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    async def feed():
        with contextlib.suppress(ConnectionError):
            while data := await client.stdin.read(1 << 16):
                git.stdin.write(data)
                await git.stdin.drain()
        git.stdin.close()

    feeding = asyncio.create_task(feed())
    while data := await git.stdout.read(1 << 16):
        client.stdout.write(data)
    client.exit(await git.wait())
    feeding.cancel()


@contextlib.contextmanager
def over_ssh(remote):
    host, user = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
    key, known, config = (remote.parent / name for name in ("key", "known_hosts", "ssh_config"))
    user.write_private_key(key)
    key.chmod(0o600)

    async def listen():
        return await asyncssh.listen(
            "127.0.0.1", 0, server_host_keys=[host], process_factory=serve_git, encoding=None, gss_host=None,
            authorized_client_keys=asyncssh.import_authorized_keys(user.export_public_key().decode()))

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    server = asyncio.run_coroutine_threadsafe(listen(), loop).result()
    port = server.sockets[0].getsockname()[1]
    known.write_text(f"[127.0.0.1]:{port} {host.export_public_key().decode()}")
    config.write_text(f"Host builder\nHostName 127.0.0.1\nPort {port}\nIdentityFile {key}\n"
                      f"UserKnownHostsFile {known}\nBatchMode yes\n")
    try:
        yield f"builder:{remote}", f"[core]\nsshCommand = ssh -F {config}\n"
    finally:
        loop.call_soon_threadsafe(server.close)
        loop.call_soon_threadsafe(loop.stop)
