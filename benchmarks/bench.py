"""Measure speed and memory against their targets, and print one table. Arguments pick parts; the default is all."""

import platform
import sys

import custom_rules
import expert
import one_file
import other_rules
import outside_engine
import processes
import reviews
import rivals
import strength
import throughput
from joblib import cpu_count
from rich import box
from rich.console import Console
from rich.table import Table

PARTS = {
    "c": rivals.against_c,
    "openspiel": rivals.against_openspiel,
    "dominoes": outside_engine.against_dominoes,
    "players": throughput.players,
    "custom": custom_rules.greedy_under_the_examples,
    "cores": throughput.second_core,
    "turns": throughput.turns,
    "expert": expert.beside_tuned,
    "expert-cores": expert.second_core,
    "serial": expert.serial_share,
    "network": expert.beside_the_limit,
    "strength": strength.players,
    "other-rules": other_rules.expert_against_simpler_players,
    "practice": processes.practice,
    "one-file": one_file.speed,
    "one-file-strength": one_file.strength,
    "overhead": throughput.overhead,
    "start": processes.start_up,
    "advice": processes.advice,
    "reviews": reviews.points_lost,
    "memory": processes.long_runs,
    "expert-memory": processes.expert_memory,
    "report": processes.report,
}


def main(names: list[str]) -> None:
    if not set(names) <= set(PARTS):
        raise SystemExit(f"Choose parts from: {', '.join(PARTS)}.")
    table = Table("What", "Measured", "Target", "Met", "Detail", box=box.MARKDOWN)
    for name in names or PARTS:
        print(f"Measuring: {name}", file=sys.stderr)
        for row in PARTS[name]():
            print(f"  {row.what}: {row.measured} {row.detail}", file=sys.stderr)
            table.add_row(row.what, row.measured, row.target, {True: "yes", False: "NO", None: ""}[row.met], row.detail)
    print(f"{platform.machine()}, {cpu_count()} cores, Python {platform.python_version()}")
    Console(width=140, markup=False).print(table)


if __name__ == "__main__":
    main(sys.argv[1:])
