"""What every bench measures and reports with."""

import json
import os
import resource
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass
class Cost:
    wall: float
    cpu: float


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(*command: str, **environment: str) -> Cost:
    """What a command and all its children cost."""
    cpu, start = cpu_of_children(), time.perf_counter()
    result = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                            env=os.environ | environment, check=False)
    if result.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{result.stderr.decode()}")
    return Cost(time.perf_counter() - start, cpu_of_children() - cpu)


def peak_mb(*command: str) -> int:
    quiet = [(os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0)]
    process = os.posix_spawnp(command[0], command, os.environ, file_actions=quiet)
    return int(os.wait4(process, 0)[2].ru_maxrss) >> 10


def median_ms(*command: str, repeats: int = 21) -> float:
    return 1000 * statistics.median(timed(*command).wall for _ in range(repeats))


def output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def ask(store: str, *arguments: str) -> list[Any]:
    return [json.loads(line) for line in output("irlog", *arguments, "--json", "--store", store).splitlines()]


def size_of(path: str) -> int:
    return sum(file.stat().st_size for file in Path(path).rglob("*") if file.is_file())


def report(what: str, figure: str, target: str = "") -> None:
    print(f"{what:<52} {figure:<44} {'target: ' + target if target else ''}".rstrip(), flush=True)
