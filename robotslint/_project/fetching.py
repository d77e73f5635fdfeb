"""Fetching a site's robots.txt as Google does. Nothing else in the package uses the network."""

import ssl
from collections.abc import Iterable
from concurrent.futures import Future
from threading import Semaphore, Thread, Timer
from urllib.parse import unquote, urljoin
from urllib.request import getproxies, proxy_bypass

import truststore
import urllib3

from robotslint._core.errors import Failure, InvalidValue
from robotslint._core.limits import FETCH_SECONDS, FILE_BYTES, GOOGLE_REDIRECTS, check_size
from robotslint._core.messages import Message, sentences
from robotslint._core.version import VERSION
from robotslint._core.wording import quote, shorten
from robotslint._inputs.response import BrokenRedirect, Response

_HEADERS = urllib3.make_headers(accept_encoding=True, user_agent=f"robotslint/{VERSION}")
_PORTS = {"http": 80, "https": 443}
_SIDE_BY_SIDE = 16


def robots_url(typed: str) -> str:
    """Any URL of a site stands for the /robots.txt of its scheme, host and port."""
    url = _parsed(typed)
    if url is None:
        raise InvalidValue(
            Message(
                '{url} is not a web address, such as "https://www.example.com".', url=quote(typed)
            )
        )
    if url.auth:
        raise InvalidValue(
            Message(
                "Crawlers have no password, so give the address of {host} without one.",
                host=shorten(url.host or ""),
            )
        )
    port = None if url.port == _PORTS[url.scheme or ""] else url.port
    return urllib3.util.Url(url.scheme, None, url.host, port, "/robots.txt").url


def _parsed(url: str) -> urllib3.util.Url | None:
    try:
        parsed = urllib3.util.parse_url(url.strip())
    except ValueError:
        return None
    return parsed if parsed.scheme in _PORTS and parsed.host else None


def fetch_all(urls: Iterable[str]) -> dict[str, Future[Response]]:
    """Start fetching side by side. Each result is a response, or raises a Failure."""
    slots = Semaphore(_SIDE_BY_SIDE)
    futures: dict[str, Future[Response]] = {url: Future() for url in urls}
    for url, future in futures.items():
        # A daemon, so that a server that sends a byte now and then cannot keep the program alive.
        Thread(target=_fetch_into, args=(url, future, slots), daemon=True).start()
    return futures


def _fetch_into(url: str, future: Future[Response], slots: Semaphore) -> None:
    first = Semaphore()

    def settle(result: Response | Exception) -> None:
        if first.acquire(blocking=False):
            slots.release()
            if isinstance(result, Response):
                future.set_result(result)
            else:
                future.set_exception(result)

    slots.acquire()
    too_slow = Message("It did not answer within {limit} seconds.", limit=FETCH_SECONDS)
    deadline = Timer(FETCH_SECONDS, settle, [_not_fetched(url, too_slow)])
    deadline.start()
    try:
        settle(_follow(robots_url(url)))
    except Exception as error:
        settle(error)
    deadline.cancel()


def _follow(url: str) -> Response:
    response = _get((url,))
    while 300 <= response.status < 400:
        urls, following = response.urls, _redirect_target(response)
        if following is None:
            return response._replace(broken_redirect=BrokenRedirect.NO_TARGET)
        if following in urls:
            return response._replace(urls=(*urls, following), broken_redirect=BrokenRedirect.LOOP)
        if len(urls) > GOOGLE_REDIRECTS:
            return response._replace(broken_redirect=BrokenRedirect.TOO_MANY)
        response = _get((*urls, following))
    return response


def _redirect_target(response: Response) -> str | None:
    # Headers are decoded as Latin-1, but servers write an address in UTF-8.
    location = response.headers.get("location", "").encode("latin-1").decode("utf-8", "replace")
    try:
        target = _parsed(urljoin(response.urls[-1], location)) if location else None
    except ValueError:
        return None
    return target._replace(auth=None, fragment=None).url if target else None


def _get(urls: tuple[str, ...]) -> Response:
    url = urls[-1]
    try:
        with _client(url) as client:
            answer = client.request(
                "GET",
                url,
                headers=_HEADERS,
                timeout=FETCH_SECONDS,
                retries=False,
                redirect=False,
                preload_content=False,
            )
            with answer:
                headers = {name.lower(): value for name, value in answer.headers.itermerged()}
                response = Response(urls, answer.status, headers)
                body = bytearray()
                for chunk in answer.stream() if response.has_file else ():
                    body += chunk
                    check_size(len(body), shorten(url), FILE_BYTES)
    except (urllib3.exceptions.HTTPError, OSError, ValueError) as error:
        cause = error.__cause__ or error.__context__ or error
        reason = getattr(cause, "strerror", None) or str(cause)
        raise _not_fetched(
            url,
            Message("The connection failed: {reason}.", reason=shorten(reason.rstrip("."), 300)),
        ) from None
    return response._replace(body=bytes(body))


def _client(url: str) -> urllib3.PoolManager:
    parsed = urllib3.util.parse_url(url)
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if parsed.scheme == "https" else None
    proxy = getproxies().get(parsed.scheme or "")
    if not proxy or proxy_bypass(parsed.netloc or ""):
        return urllib3.PoolManager(ssl_context=trust)
    login = urllib3.util.parse_url(proxy).auth
    headers = urllib3.make_headers(proxy_basic_auth=login and unquote(login))
    return urllib3.ProxyManager(proxy, proxy_headers=headers, ssl_context=trust)


def _not_fetched(url: str, reason: Message) -> Failure:
    return Failure(
        sentences(
            Message("{url} was not checked, because it cannot be fetched.", url=shorten(url)),
            reason,
            Message("If the same happens to Google, it stops crawling the site."),
        )
    )
