"""Build the whole site, Play page and all, and serve it on loopback: python docs/serve.py"""

import argparse
import contextlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

DOCS = Path(__file__).resolve().parent
PYODIDE = "pyodide@314.0.8"
_RUNTIME = (".mjs", ".wasm", ".zip", "-lock.json")


class Handler(SimpleHTTPRequestHandler):
    # A system's own table may lack these, and browsers insist on them.
    extensions_map = dict.fromkeys((".js", ".mjs"), "text/javascript") | {
        ".wasm": "application/wasm",
        ".css": "text/css",
    }

    def end_headers(self):
        self.send_header("Cache-Control", "no-cache")  # or a rebuilt site would run old scripts
        super().end_headers()

    def log_message(self, *_):
        pass


def python(*arguments):
    subprocess.run([sys.executable, "-m", *map(str, arguments)], check=True)


def build_runtime(folder):
    npm = shutil.which("npm") or sys.exit(
        "The Play page needs npm, from Node.js, to fetch Pyodide."
    )
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    python("pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, DOCS.parent)
    # A browser can run no compiled wheel, and wcwidth has both kinds.
    pure = ["--only-binary", ":all:", "--platform", "any"]
    python("pip", "download", "--quiet", *pure, "--dest", folder, *folder.glob("*.whl"))
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(
            [npm, "pack", "--silent", PYODIDE], cwd=scratch, check=True, stdout=subprocess.DEVNULL
        )
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as package:
            for member in package:
                if member.name.endswith(_RUNTIME):
                    (folder / Path(member.name).name).write_bytes(
                        package.extractfile(member).read()
                    )
    sizes = {path.name: path.stat().st_size for path in sorted(folder.iterdir())}
    (folder / "files.json").write_text(json.dumps(sizes))


def build(site):
    build_runtime(site / "runtime")
    for language, out, runtime in (("en", site, "runtime/"), ("ja", site / "ja", "../runtime/")):
        settings = ["-D", f"language={language}", "-D", f"play_runtime={runtime}"]
        python("sphinx", "-q", "-W", "-E", *settings, DOCS, out)


def server(site, port=0):
    return ThreadingHTTPServer(("127.0.0.1", port), partial(Handler, directory=site))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=DOCS.parent / "site", help="default: site/")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000")
    parser.add_argument("--build-only", action="store_true", help="for any static host")
    arguments = parser.parse_args()
    print("Building the site...", flush=True)
    try:
        build(arguments.out.resolve())
        if not arguments.build_only:
            with (
                server(arguments.out, arguments.port) as serving,
                contextlib.suppress(KeyboardInterrupt),
            ):
                print(f"Play at http://127.0.0.1:{serving.server_port}/play.html", flush=True)
                serving.serve_forever()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"docs/serve.py: {error}")


if __name__ == "__main__":
    main()
