"""cardrules serve"""

import argparse
import gc
import ipaddress
import logging
import socket
from contextlib import closing, suppress
from pathlib import Path

from cardrules._core.checks import within
from cardrules._core.errors import UsageError, require

SUMMARY = "host rooms over WebSockets"
_USUAL_PORT = 8642


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--db", type=Path, default="cardrules.db", metavar="FILE", help="(default %(default)s)")
    add("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in (default %(default)s)")
    add("--port", type=int, metavar="N", help=f"0 for any (default the last one, or {_USUAL_PORT})")
    add(
        "--origin",
        action="append",
        default=[],
        metavar="URL",
        help="a site whose pages may connect",
    )


def run(arguments: argparse.Namespace) -> int:
    require("server", "starlette", "uvicorn", "websockets")
    import uvicorn

    from cardrules.web import Limits, SQLiteStore, create_app

    logging.basicConfig(format="%(asctime)s %(message)s")
    with closing(SQLiteStore(arguments.db)) as store, _listening(arguments, store.port) as listener:
        host, store.port = listener.getsockname()[:2]
        app = create_app(store, origins=arguments.origin, is_our_name=_is_this_machine)
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            ws="websockets-sansio",
            ws_max_size=16 * Limits().message_bytes,  # a little too long gets a refusal in words
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        if ipaddress.ip_address(host).is_unspecified:
            host = socket.gethostname()
        print(f"http://{f'[{host}]' if ':' in host else host}:{store.port}", flush=True)
        # Rooms hold many small objects, and collecting them often would pause every room.
        gc.freeze()
        gc.set_threshold(20_000, 20, 100)
        uvicorn.Server(config).run([listener])
    return 0


def _listening(arguments: argparse.Namespace, last: int | None) -> socket.socket:
    """On the last port if we may, so that the seats' addresses outlast a restart."""
    family = socket.AF_INET6 if ":" in arguments.host else socket.AF_INET
    port = (
        last or _USUAL_PORT
        if arguments.port is None
        else within("--port", arguments.port, 0, 65535)
    )
    if port == 0 and last:
        with suppress(OSError):
            return socket.create_server((arguments.host, last), family=family, backlog=2048)
    try:
        return socket.create_server((arguments.host, port), family=family, backlog=2048)
    except OSError as error:
        raise UsageError(
            f"Cannot listen: {error.strerror}. Choose another --port or --host."
        ) from None


def _is_this_machine(name: str) -> bool:
    """No other site can have such a name."""
    with suppress(ValueError):
        return bool(ipaddress.ip_address(name))
    ours = socket.gethostname().lower()
    return name in ("localhost", ours, f"{ours}.local")
