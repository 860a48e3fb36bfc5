"""JSON against its schema, and CSV and JUnit as other programs read them."""
import csv
import io
import json
import xml.etree.ElementTree

import jsonschema
from program import EXAMPLES, ROOT, STAND_IN, InFolder, ask, run

RELEASED = ROOT / "tests/released/0.2"


def closed(schema):
    """The schema lets later releases add fields. This one may have none that it does not name."""
    if isinstance(schema, list):
        return [closed(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    copy = {key: closed(value) for key, value in schema.items()}
    return {"additionalProperties": False, **copy} if "required" in copy else copy


class Documents(InFolder):
    def test_json_holds_to_the_schema(self):
        schema = json.loads((ROOT / "docs/schema.json").read_text())
        jsonschema.Draft202012Validator.check_schema(schema)
        validator = jsonschema.Draft202012Validator(closed(schema))
        (self.folder / "thin.csv").write_text("variant,slot_ms,billed_bytes\na,5,\nb,,7\n")
        (self.folder / "held.csv").write_text(
            "job_id,reservation_id,start_ms,end_ms,slot_ms,billed_bytes\nj,a:US.etl,1767600000000,1767600060000,6000,1\n")
        (self.folder / "actual.csv").write_text(
            "reservation_id,period_start,slot_capacity,period_autoscale_slot_seconds\na:US.etl,2026-01-05 08:00:00,0,3000\n")
        thin = self.folder / "thin.csv"
        gaps = [["compare", thin], ["bill", thin], ["diff", thin, thin],
                ["bill", self.folder / "held.csv", "--current", "etl=enterprise", "--actual", self.folder / "actual.csv"],
                ["decide", "models/rewrite.toml", "--region", "europe-west6"],
                ["measure", RELEASED / "suite.toml", "--results", RELEASED / "results.jsonl", "--check-results", *STAND_IN]]
        for arguments in [*EXAMPLES.values(), *gaps]:
            document = ask(*arguments)
            with self.subTest(arguments):
                problems = validator.iter_errors(document)
                self.assertEqual([(list(each.absolute_path), each.message[:200]) for each in problems], [])
        document = ask(*EXAMPLES["denormalise"])
        del document["scenarios"][0]["options"][1]["break_even"]["pays"]
        self.assertFalse(validator.is_valid(document))

    def test_csv_is_rectangular_and_junit_counts_its_cases(self):
        for name, arguments in EXAMPLES.items():
            with self.subTest(name):
                rows = list(csv.reader(io.StringIO(run(*arguments, "--format", "csv"))))
                self.assertEqual({len(row) for row in rows}, {len(rows[0])})
                self.assertIn("bqworth 0.", rows[1][-1])
                suite = xml.etree.ElementTree.fromstring(run(*arguments, "--format", "junit"))[0]
                self.assertEqual(int(suite.get("tests")), len(suite.findall("testcase")))

    def test_csv_has_the_digits_of_the_json(self):
        rows = csv.DictReader(io.StringIO(run(*EXAMPLES["bill"], "--format", "csv")))
        self.assertEqual({(row["group"], row["scenario"]): float(row["cost"]) for row in rows},
                         {(group["name"], way): cost for group in ask(*EXAMPLES["bill"])["groups"] for way, cost in group["cost"].items()})
