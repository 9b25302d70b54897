"""Have `koikoi score` recompute a file of records, and compare: `check_records.py FILE.jsonl`."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

RESULTS = ("winner", "points", "totals")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    records = [json.loads(line) for line in Path(sys.argv[1]).read_text("utf-8").splitlines()]
    questions = [
        {
            "rules": record["rules"],
            "rounds": [{k: v for k, v in r.items() if k not in RESULTS} for r in record["rounds"]],
        }
        for record in records
    ]
    command = [sys.executable, "-m", "koikoi_net", "score", "--json", "-"]
    scored = subprocess.run(command, input=json.dumps(questions), stdout=subprocess.PIPE, text=True)
    answers = map(json.loads, scored.stdout.splitlines())
    pairs = enumerate(zip(records, answers, strict=True), 1)
    wrong = [line for line, (record, answer) in pairs if results(record) != results(answer)]
    if wrong:
        sys.exit(f"the results differ on lines {wrong}")
    rounds = sum(len(record["rounds"]) for record in records)
    print(f"all {rounds} rounds of {len(records)} matches agree")


def results(record: dict[str, Any]) -> list[object]:
    rounds = [[round[key] for key in RESULTS] for round in record.get("rounds", [])]
    return [rounds, record.get("final"), record.get("winner")]


if __name__ == "__main__":
    main()
