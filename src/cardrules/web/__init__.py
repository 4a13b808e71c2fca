"""Rooms over WebSockets, as an ASGI app. This needs the extra `server`.

Mount it in a Starlette or FastAPI site under any prefix, or run it with `cardrules serve`.
Each WebSocket is one seat, guest or onlooker. The app loads that room from its `Store`, passes the
client's messages to it one at a time, stores each change, and only then sends out news. It also
serves the table element, which draws that news in a browser.
"""

from cardrules._core.errors import require

require("server", "starlette", "orjson", "segno")

from cardrules.web._adding import add_party, add_room
from cardrules.web._app import create_app
from cardrules.web._limits import Limits
from cardrules.web._pages import table_files
from cardrules.web._sqlite import SQLiteStore
from cardrules.web._store import Store

__all__ = ["Limits", "SQLiteStore", "Store", "add_party", "add_room", "create_app", "table_files"]
