"""Which sites' pages may connect."""

import logging
from collections.abc import Callable, Collection
from urllib.parse import urlsplit

from cardrules._core.errors import UsageError, quoted

_log = logging.getLogger("cardrules.web")
_USUAL_PORTS = {"http": 80, "https": 443}
_MOST_LOGGED = 100
_OPAQUE = "null"  # what a browser sends for a local file, or a sandboxed frame


class Origins:
    """The site that serves the app, and the others that its host has named."""

    def __init__(
        self, named: str | Collection[str], is_our_name: Callable[[str], bool] | None
    ) -> None:
        """Take `create_app`'s `origins` and `is_our_name`. Refuse any origin that is no site."""
        self._is_our_name = is_our_name
        self._refused: set[str] = set()  # a page keeps trying, and one warning is enough
        self._named = set()
        for each in [named] if isinstance(named, str) else named:
            origin = as_sent(each) if isinstance(each, str) else None
            if origin is None:
                raise UsageError(
                    "An origin is a site's scheme and host, with no path, as in "
                    f"'https://example.org'; not {quoted(each)}."
                )
            self._named.add(origin)

    def allow(self, origin: str | None, host: str) -> bool:
        """Say whether a request with these `Origin` and `Host` headers may connect."""
        if origin is None:  # only a browser sends one
            return True
        if origin in self._named or self._is_our_site(origin, host):
            return True
        if origin not in self._refused and len(self._refused) < _MOST_LOGGED:
            self._refused.add(origin)
            _log.warning(
                "A page from %s was not let in. If that site is yours, name it with --origin, or "
                "in create_app's origins.",
                quoted(origin),
            )
        return False

    def _is_our_site(self, origin: str, host: str) -> bool:
        """Say whether a page came from the host that it connects to, under a name of ours."""
        scheme, _, _ = origin.partition(":")
        if origin != as_sent(f"{scheme}://{host}"):
            return False
        return self._is_our_name is None or self._is_our_name(urlsplit(origin).hostname or "")


def as_sent(site: str) -> str | None:
    """Spell a site as a browser's `Origin` header does, or give `None` if it names no one site."""
    if site == _OPAQUE:
        return site
    try:
        parts = urlsplit(site.strip())
        port = parts.port
        host = (parts.hostname or "").encode("idna").decode()
    except ValueError:
        return None
    has_more = parts.path not in ("", "/") or parts.query or parts.fragment or parts.username
    if has_more or not (parts.scheme and host) or "*" in host:
        return None
    if ":" in host:  # an IPv6 address
        host = f"[{host}]"
    if port in (None, _USUAL_PORTS.get(parts.scheme)):
        return f"{parts.scheme}://{host}"
    return f"{parts.scheme}://{host}:{port}"
