"""Choose the way to a service: this machine's own are called directly, and others as the environment says."""

from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx2

from hardwon.model.hosts import is_loopback
from hardwon.model.problems import UnavailableError

_EVERY_INTERFACE = ("0.0.0.0", "::")
"""A server prints these as its address, and they lead to this machine too."""


@dataclass(frozen=True)
class Route:
    proxy: str | None = None
    variable: str = ""

    @classmethod
    def to(cls, url: str) -> Self:
        parts, proxies = urlsplit(url), getproxies()
        host, scheme = parts.hostname or "", next((one for one in (parts.scheme, "all") if proxies.get(one)), None)
        if not scheme or is_loopback(host) or host in _EVERY_INTERFACE:
            return cls()
        if proxy_bypass(host) or proxy_bypass(parts.netloc.rpartition("@")[2]):
            return cls()
        return cls(
            proxies[scheme] if "://" in proxies[scheme] else f"http://{proxies[scheme]}", f"{scheme}_proxy".upper()
        )

    @property
    def through(self) -> str:
        """For a message, without the proxy's login. It is empty for a direct call."""
        return f" through the proxy {self.proxy.rpartition('@')[2]} ({self.variable})" if self.proxy else ""

    def transport(self) -> httpx2.HTTPTransport:
        """A client that is given one reads no proxy from the environment."""
        try:
            return httpx2.HTTPTransport(proxy=self.proxy)
        except ImportError:
            remedy = "for SOCKS, run pip install 'httpx2[socks]'"
        except (ValueError, httpx2.InvalidURL):
            remedy = "write it as http://HOST:PORT"
        except OSError as error:
            raise UnavailableError(f"the certificates cannot be loaded ({error}): check SSL_CERT_FILE") from None
        raise UnavailableError(f"no call can go{self.through}: {remedy}, or add the service's host to NO_PROXY")
