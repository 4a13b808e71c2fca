"""See what a digest stands for: python -m tests.released GROUP ASPECT

It compares this tree with the release, which it takes from git, and prints the lines that differ.
"""

import difflib
import os
import subprocess
import sys
import tempfile
from itertools import islice

RELEASE = "672ba8c"
PRINT = (
    "import sys; from tests.released.games import transcripts;"
    "print(*map(ascii, transcripts(sys.argv[1])[sys.argv[2]]), sep='\\n')"
)


def transcript(source, group, aspect):
    command = [sys.executable, "-c", PRINT, group, aspect]
    return subprocess.check_output(command, env=os.environ | {"PYTHONPATH": source}, text=True)


def main(group, aspect):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"])
        subprocess.run(["tar", "-xC", folder], input=archive, check=True)
        then, now = (transcript(each, group, aspect) for each in (f"{folder}/src", "src"))
    lines = difflib.unified_diff(then.splitlines(), now.splitlines(), RELEASE, "now", lineterm="")
    print("\n".join(islice(lines, 40)) or "No difference.")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) == 3 else sys.exit(__doc__)
