import json
import threading

import pytest
import requests
import uvicorn

from bench import servers
from ela.listening import LOOPBACK, listen, uvicorn_config
from tests.stack.processes import Proxy, eventually


async def echo(scope, receive, send):
    await send({"type": "http.response.start", "status": 200})
    await send({"type": "http.response.body", "body": json.dumps([scope["scheme"], *scope["client"]]).encode()})


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    try:
        servers.find_program("caddy")
    except servers.NotInstalled as missing:
        pytest.skip(str(missing))
    with listen(LOOPBACK, 0) as listener:
        server = uvicorn.Server(uvicorn_config(echo, forwarded_allow_ips=[LOOPBACK]))
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            with Proxy(tmp_path_factory.mktemp("proxy"), listener.getsockname()[1]).running() as proxy:
                eventually(lambda: proxy.request("GET", "/").ok)
                yield proxy
        finally:
            server.should_exit = True
            thread.join()


def test_the_tutor_sees_the_clients_real_address_and_scheme_whatever_it_claims(proxy):
    session, adapter = requests.Session(), requests.adapters.HTTPAdapter()
    adapter.init_poolmanager(1, 1, source_address=("127.0.0.7", 0))
    session.mount("https://", adapter)
    claims = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Proto": "http"}

    assert session.get(proxy.url, headers=claims, verify=proxy.authority).json()[:2] == ["https", "127.0.0.7"]


def test_plain_http_leads_to_https_except_for_the_proxys_own_health_check(proxy):
    plain = f"http://localhost:{proxy.plain_port}"

    assert requests.get(f"{plain}/chat?a=1", allow_redirects=False).headers["Location"] == "https://localhost/chat?a=1"
    assert requests.get(f"http://127.0.0.1:{proxy.plain_port}/proxyz", allow_redirects=False).status_code == 200


def test_a_failed_request_is_logged_without_its_address(tmp_path):
    with listen(LOOPBACK, 0) as listener, Proxy(tmp_path, listener.getsockname()[1]).running() as proxy:

        def answer_nonsense():
            with listener.accept()[0] as connection:
                connection.recv(65536)
                connection.sendall(b"nonsense\r\n\r\n")
                listener.close()

        threading.Thread(target=answer_nonsense, daemon=True).start()
        assert proxy.request("POST", "/search?q=Zanzibar", headers={"Referer": "/?q=Zanzibar"}).status_code == 502

        assert "Zanzibar" not in eventually(lambda: '"status":502' in (log := proxy.log.read_text()) and log)
