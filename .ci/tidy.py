"""Runs clang-tidy on every source file, except those that it has passed with the same inputs.

Where the build joins a folder's files into one, so does this: their headers are then read once.

A pass is remembered in the user's cache folder, under a hash of the tool, its settings, the compiler's flags, the
file, and every header that the file includes. The hash leaves out where the checkout is, so a new clone gains too.

usage: tidy.py BUILD_FOLDER
"""

import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

# Version 22 passes over the system's headers, which makes it three times as fast on files that use Qt.
TIDY = "clang-tidy-22" if shutil.which("clang-tidy-22") else "clang-tidy-19"
ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "minikafka" / "tidy"


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def includes_by_object(build: Path) -> dict[str, list[str]]:
    """What the compiler read for each object file, as Ninja recorded it."""
    includes: dict[str, list[str]] = {}
    for paragraph in output_of("ninja", "-C", str(build), "-t", "deps").split("\n\n"):
        if lines := paragraph.strip().splitlines():
            includes[lines[0].split(": #deps")[0]] = [line.strip() for line in lines[1:]]
    return includes


@cache
def digest_of(path: Path) -> str:
    # Generated files follow from the others, and some name the checkout's own path.
    is_generated = path.suffix in {".moc", ".cxx", ".hxx", ".gch"}
    return "" if is_generated else hashlib.sha256(path.read_bytes()).hexdigest()


def sources_in(unit: Path, build: Path) -> list[Path]:
    """Those of our own files that a compiler is given as `unit`."""
    joined = re.findall(r'#include "(.*)"', unit.read_text()) if unit.parent.name == "Unity" else [unit]
    return [path for path in (Path(name).resolve() for name in joined) if not path.is_relative_to(build)]


def flags_for_clang(command: str) -> list[str]:
    """The compiler's flags, less its files, its precompiled header and the warnings that only GCC knows."""
    words = iter(shlex.split(command)[1:])
    flags = []
    for word in words:
        if word in {"-o", "-c", "-include"}:
            next(words)
        elif not word.startswith(("-W", "-O", "-mno-direct-extern-access")):
            flags.append(word)
    return flags


def check(unit: Path, source: Path, flags: list[str], inputs: list[Path], tool: str) -> bool:
    """The settings are those of `source`, which is `unit` or the first file in it."""
    folders = [folder for folder in source.parents if folder.is_relative_to(ROOT)]
    settings = [path for path in (folder / ".clang-tidy" for folder in folders) if path.exists()]
    digests = sorted(digest_of(path) for path in [source, *inputs, *settings])
    key = " ".join([tool, str(source), *flags, *digests]).replace(str(ROOT), "")
    mark = PASSED / hashlib.sha256(key.encode()).hexdigest()
    if mark.exists():
        return True
    command = [TIDY, "--quiet", f"--config-file={settings[0]}", str(unit), "--", *flags]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    mark.touch()
    return True


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    PASSED.mkdir(parents=True, exist_ok=True)
    includes = includes_by_object(build)
    tool = output_of(TIDY, "--version")

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = []
        for entry in json.loads((build / "compile_commands.json").read_text()):
            unit = Path(entry["file"]).resolve()
            if not (sources := sources_in(unit, build)):
                continue
            words = shlex.split(entry["command"])
            inputs = [build / path for path in includes[words[words.index("-o") + 1]]]
            jobs.append(pool.submit(check, unit, sources[0], flags_for_clang(entry["command"]), inputs, tool))
        failed = sum(not job.result() for job in jobs)
    print(f"clang-tidy found faults in {failed} of {len(jobs)} units.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
