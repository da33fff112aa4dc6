#!/usr/bin/env python3
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""Runs a folder of the Khronos translator's tests, and fails if any fails that is not a known difference.

No difference excuses a crash or a time-out of llvm-spirv."""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

PROJECT_TESTS = Path(__file__).resolve().parent.parent / "test" / "Khronos"


def read_differences(path: Path) -> set[str]:
    listed = set()
    for number, line in enumerate(path.read_text().splitlines(), 1):
        words = line.split()
        if not words or words[0].startswith("#"):
            continue
        if len(words) == 1:
            sys.exit(f"{path}:{number}: {words[0]} needs a reason")
        listed.add(words[0])
    return listed


def write_watchdog(folder: Path, command: str, seconds: int, log: Path) -> None:
    """Puts an llvm-spirv in the folder that runs the real one, and logs each crash and time-out.

    lit's report cannot tell those from other failures, once they are in a pipeline or under `not`."""
    folder.mkdir(exist_ok=True)
    script = folder / "llvm-spirv"
    script.write_text(f"""#!/bin/sh
timeout --foreground -k 5 {seconds} {shlex.quote(command)} "$@"
status=$?
case $status in
  141) ;;  # SIGPIPE, from a later command that stopped reading.
  124) echo "Timed out: llvm-spirv $*" >> {shlex.quote(str(log))} ;;
  *) [ $status -lt 128 ] || echo "Crashed with status $status: llvm-spirv $*" >> {shlex.quote(str(log))} ;;
esac
exit $status
""")
    script.chmod(0o755)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tests", required=True, help="the Khronos test folder")
    parser.add_argument("--output", type=Path, required=True, help="a folder for what the tests write")
    parser.add_argument("--differences", type=Path, default=PROJECT_TESTS / "khronos-differences.txt")
    parser.add_argument("--lit", default="lit")
    parser.add_argument("--path", nargs="*", default=[], help="the folders of llvm-spirv, LLVM and SPIRV-Tools")
    parser.add_argument("--timeout", type=int, default=60, help="the seconds that one run of llvm-spirv may take")
    args = parser.parse_args()
    if not os.path.isdir(args.tests):
        sys.exit(f"'{args.tests}' is not a folder. Set LLVM_SPIRV_KHRONOS_TESTS to the Khronos test folder.")
    listed = read_differences(args.differences)

    output = args.output.resolve()
    output.mkdir(parents=True, exist_ok=True)
    report = output / "results.json"
    report.unlink(missing_ok=True)
    path = os.pathsep.join([*args.path, os.environ["PATH"]])
    command = shutil.which("llvm-spirv", path=path) or sys.exit("There is no llvm-spirv in --path or on PATH.")
    crash_log = output / "crashes.txt"
    crash_log.write_text("")
    write_watchdog(output / "watchdog", os.path.abspath(command), args.timeout, crash_log)
    parameters = [f"-Dtests={os.path.abspath(args.tests)}", f"-Doutput={output}"]
    lit = subprocess.run(
        [args.lit, "--config-prefix=lit.khronos", "-o", report, *parameters, PROJECT_TESTS],
        env=os.environ | {"PATH": os.pathsep.join([str(output / "watchdog"), path])},
        capture_output=True,
        text=True,
    )
    if not report.exists():
        sys.exit(lit.stdout + lit.stderr)

    results = {r["name"].partition(" :: ")[2]: r for r in json.loads(report.read_text())["tests"]}
    passing = {name for name, r in results.items() if r["code"] == "PASS"}
    failing = {name for name, r in results.items() if r["code"] == "FAIL"}
    unfinished = {name for name, r in results.items() if r["code"] in ("UNRESOLVED", "TIMEOUT")}
    unexpected = sorted((failing - listed) | unfinished)
    for name in unexpected:
        log = results[name]["output"]
        print(f"---- {name}\n{log[max(log.rfind('# RUN: at line'), 0) :][:2000]}")
    for name in sorted(passing & listed):
        print(f"Passes, so remove it from {args.differences.name}: {name}")
    for name in unexpected:
        why = "Does not finish" if name in unfinished else f"Fails, and is not in {args.differences.name}"
        print(f"{why}: {name}")
    crashes = crash_log.read_text()
    print(crashes, end="")
    print(f"Khronos tests: {len(passing)} pass, {len(failing & listed)} differ as listed, {len(unexpected)} fail")
    return 1 if unexpected or crashes else 0


if __name__ == "__main__":
    sys.exit(main())
