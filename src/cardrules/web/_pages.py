"""What the app serves over HTTP: a page to open a room, a page to play on, and the rules."""

from html import escape
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from cardrules._core.language import Voice, prose
from cardrules._games import GAMES, find_game
from cardrules._narration.games import words_of
from cardrules.rooms._menu import menu
from cardrules.web._hosting import Host
from cardrules_spec import RULEBOOKS, Clause

_STATIC = Path(__file__).parent / "static"
# Python takes these from the system, and a Windows registry may call a script plain text.
_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}
_HEADERS = {
    "Referrer-Policy": "no-referrer",  # a page's address may be a seat's key
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'self'; connect-src 'self' ws: wss:; "
    "img-src 'self' data:; frame-ancestors 'self'",
}
_PAGE = """<!doctype html>
<html{lang}>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{root}table/page.css">
{body}
</html>
"""


class _ElementFiles(StaticFiles):
    """The table element's scripts and styles."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        # Without this a browser guesses how long they last, and runs old ones after an upgrade.
        response.headers["Cache-Control"] = "no-cache"
        if kind := _TYPES.get(Path(path).suffix):
            response.headers["Content-Type"] = kind
        return response


def routes(host: Host, friends_origin: str | None) -> list[BaseRoute]:
    """List the app's HTTP routes. `friends_origin` is as for `create_app`."""

    async def room(request: Request) -> Response:
        if not await host.has(f"/{request.path_params['address']}"):
            raise HTTPException(404)
        origin = escape(friends_origin or "")
        first_page = ' first-page="."' if host.limits.new_rooms_a_second else ""
        return _page(
            '<script type="module" src="table/table.js"></script>\n'
            f'<cardrules-table src="" friends-origin="{origin}"{first_page}></cardrules-table>'
        )

    pages = [Route("/", _first_page), Route("/menu.json", _menu), Route("/{address}", room)]
    return [*pages, *table_files().routes]


async def not_found(request: Request, error: Exception) -> Response:
    """Serve the page for an address that leads nowhere, in the browser's language."""
    say = Voice("ja" if request.headers.get("accept-language", "").startswith("ja") else "en")
    below_the_top = request.scope["path"].removeprefix(request.scope.get("root_path", ""))
    root = "../" * (below_the_top.count("/") - 1)
    title = say("There is no room at this address")
    advice = say(
        "Part of the link may be missing or mistyped. Scan the QR code again, or ask for the link."
    )
    body = f"<h1>{title}</h1><p>{advice}</p>"
    if request.app.state.host.limits.new_rooms_a_second:
        body += f'<p><a href="{root or "."}">{say("Open a new room")}</a></p>'
    page = _page(f"<main>{body}</main>", title, root, say.lang)
    page.status_code = 404
    return page


def table_files() -> Starlette:
    """An app with the table element at `table/table.js`, and the rules that it links to.

    Mount it in a site that keeps its own rooms. `create_app` has it already.
    """
    # Any site may load the element. Which of them may connect is checked at the WebSocket.
    anyone = [Middleware(CORSMiddleware, allow_origins=["*"])]
    element = Mount("/table", _ElementFiles(directory=_STATIC / "table"), middleware=anyone)
    return Starlette(routes=[element, Route("/rules/{game}", _rules)])


def _page(body: str, title: str = "cardrules", root: str = "", lang: str = "") -> Response:
    """Make an HTML page round a body. `root` is the relative path from it to the app's top."""
    attribute = lang and f' lang="{lang}"'
    return HTMLResponse(
        _PAGE.format(lang=attribute, title=title, root=root, body=body), 200, _HEADERS
    )


def _lang(request: Request) -> str:
    return "ja" if request.query_params.get("lang") == "ja" else "en"


async def _first_page(request: Request) -> Response:
    return _page('<script type="module" src="table/door.js"></script>\n<main class="play"></main>')


async def _menu(request: Request) -> Response:
    return JSONResponse(menu(_lang(request)))


async def _rules(request: Request) -> Response:
    """Serve a game's rulebook as one page."""
    if request.path_params["game"] not in GAMES:
        raise HTTPException(404)
    game = find_game(request.path_params["game"])
    book, say = RULEBOOKS[game.name], Voice(_lang(request))
    title = escape(say(game.title))
    parts = [f"<h1>{title}</h1><p>{escape(say(words_of(game).credit))}</p>"]
    for section in book.sections:
        parts.append(f"<h2>{escape(prose(section.title, say.lang))}</h2>")
        parts += (_clause(clause, say) for clause in section.clauses)
    return _page(f"<main>{''.join(parts)}</main>", title, "../", say.lang)


def _clause(clause: Clause, say: Voice) -> str:
    """Write one clause as HTML, with our rulings on it."""

    def html(text: str) -> str:
        return escape(prose(text, say.lang))

    ours = escape(say(" (ours, not the designer's)")) if clause.ours else ""
    rulings = "".join(
        f"<p><small>{say('Our ruling: ')}{html(each.gap)} {html(each.choice)}</small></p>"
        for each in clause.rulings
    )
    return (
        f'<section id="{clause.id}"><h3>{html(clause.title)}{ours}</h3>'
        f"<p>{html(clause.statement)}</p>{rulings}</section>"
    )
