"""lien among other libraries: pydantic and the HTTP clients."""

import asyncio
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import aiohttp
import httpx
import pydantic
import pytest
import requests
import yarl

from lien import URI, URL


class Settings(pydantic.BaseModel):
    home: URL
    link: URI | None = None


def test_pydantic():
    settings = Settings(home="HTTPS://example.com", link=URI("../a"))
    assert settings.model_dump() == {"home": URL("https://example.com/"), "link": URI("../a")}
    assert settings.model_dump_json() == '{"home":"https://example.com/","link":"../a"}'
    assert Settings.model_validate_json(settings.model_dump_json()) == settings
    for mode in ("validation", "serialization"):
        schema = Settings.model_json_schema(mode=mode)["properties"]["home"]
        assert (schema["type"], schema["format"]) == ("string", "uri")
    for wrong in ("no scheme", 1):
        with pytest.raises(pydantic.ValidationError):
            Settings(home=wrong)


class EchoTarget(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.path.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def server():
    with HTTPServer(("127.0.0.1", 0), EchoTarget) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,)).start()
        yield URL(f"http://127.0.0.1:{running.server_port}/")
        running.shutdown()


def through_requests(url, exact):
    with requests.Session() as session:
        session.trust_env = False
        request = session.prepare_request(requests.Request("GET", str(url)))
        if exact:
            request.url = str(url)
        return session.send(request).text


def through_httpx(url, exact):
    return httpx.get(str(url), trust_env=False).text


def through_aiohttp(url, exact):
    async def get():
        address = yarl.URL(str(url), encoded=True) if exact else str(url)
        async with aiohttp.ClientSession() as session, session.get(address) as response:
            return await response.text()

    return asyncio.run(get())


CLIENTS = pytest.mark.parametrize("send", [through_requests, through_httpx, through_aiohttp])


@CLIENTS
def test_a_client_sends_what_was_meant(server, send):
    url = server.child("a/b é").with_params(q="1+1 & 50%")
    received = server.join(send(url, exact=False))
    assert (received.segments, received.params) == (url.segments, url.params)


@CLIENTS
def test_a_client_can_send_every_byte(server, send):
    target = "/%7Eme/a%3Ab?sig=a%2Fb%3D&l=%FC&flag"
    assert send(server.join(target), exact=True) == target


def test_only_requests_cannot_be_stopped_from_respelling(server):
    target = "/a%2fb?a[]=1"
    url = server.join(target)
    assert through_httpx(url, exact=True) == through_aiohttp(url, exact=True) == target
    assert through_requests(url, exact=True) == "/a%2Fb?a%5B%5D=1"
