"""Workbooks, recalculated by LibreOffice with every stored result thrown away."""
import re
import subprocess
import zipfile

import openpyxl
from program import EXAMPLES, InFolder, ask, run


def rows_of(sheet):
    """The rows below a sheet's headings, as dictionaries of cells."""
    rows = list(sheet.iter_rows())
    start = next(i for i, row in enumerate(rows) if row[1].value)
    return [{heading.value: cell for heading, cell in zip(rows[start], row)} for row in rows[start + 1:]]


class Workbook(InFolder):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        for name, arguments in EXAMPLES.items():
            run(*arguments, "--output", cls.folder / f"{name}.xlsx")
        (cls.folder / "names.csv").write_text("variant,slot_ms\n=1+1,1\n<b>x</b>,2\n")
        run("compare", cls.folder / "names.csv", "--output", cls.folder / "names.xlsx")

        # openpyxl saves formulas without their results.
        blank = cls.folder / "blank"
        blank.mkdir()
        for path in cls.folder.glob("*.xlsx"):
            openpyxl.load_workbook(path).save(blank / path.name)
        book = openpyxl.load_workbook(cls.folder / "column-migration.xlsx")
        for row in rows_of(book["Cost lines"]):
            if row["Unit"].value == "TiB":
                row["Rate"].value = 9
        rows_of(book["Assumptions"])[0]["Mean"].value = 0.25
        book.save(blank / "changed.xlsx")
        subprocess.run(["soffice", f"-env:UserInstallation={(cls.folder / 'profile').as_uri()}", "--headless",
                        "--convert-to", "xlsx", "--outdir", cls.folder / "done", *blank.iterdir()],
                       check=True, capture_output=True)

    def recalculated(self, name):
        return openpyxl.load_workbook(self.folder / "done" / f"{name}.xlsx", data_only=True)

    def assert_figures(self, name, column, figures):
        """The summary's column is made of formulas, which give those figures."""
        written = rows_of(openpyxl.load_workbook(self.folder / "blank" / f"{name}.xlsx")["Summary"])
        rows = rows_of(self.recalculated(name)["Summary"])
        self.assertEqual(len(rows), len(figures))
        for source, row, figure in zip(written, rows, figures):
            if figure is None:
                self.assertIn(row[column].value, (None, "unknown"))
                continue
            self.assertAlmostEqual(row[column].value, figure, delta=1e-9 * abs(figure) + 1e-9)
            self.assertTrue(figure == 0 or source[column].data_type == "f", f"{source[column]} is no formula")

    def assert_decision(self, name, arguments):
        options = [option for scenario in ask(*arguments)["scenarios"] for option in scenario["options"]]
        self.assert_figures(name, "Monthly cost", [option["monthly_cost"]["value"] for option in options])
        self.assert_figures(name, "Net present value",
                            [option.get("net_present_value", {}).get("value") for option in options])

    def test_decisions_recalculate_to_the_json(self):
        for name, arguments in EXAMPLES.items():
            if arguments[0] == "decide":
                with self.subTest(name):
                    self.assert_decision(name, arguments)

    def test_a_changed_rate_gives_what_the_program_gives_for_it(self):
        self.assert_decision("changed", EXAMPLES["column-migration"] + ["--set", "price_per_tib=9", "--set", "discount_rate=25%"])

    def test_the_other_reports_recalculate_to_the_json(self):
        for name in ("bill", "budget"):
            self.assert_figures(name, "Cost", sorted(
                way["cost"] for way in ask(*EXAMPLES[name])["scenarios"]
                + ([ask(*EXAMPLES[name])["current"]] if name == "budget" else [])))
        self.assert_figures("plan", "Cost", [each["cost"] for each in ask(*EXAMPLES["plan"])["candidates"]])
        self.assert_figures("storage", "Saving", [each["saving"] for each in ask(*EXAMPLES["storage"])["datasets"]])
        self.assert_figures("diff", "Change per month",
                            [each["value"] for each in ask(*EXAMPLES["diff"])["change_per_month"].values()])
        variants = ask(*EXAMPLES["compare"])["comparisons"][0]["variants"]
        self.assert_figures("compare", "Cost per month",
                            [each["cost_per_month"][way]["value"] for way in ("on-demand", "enterprise") for each in variants])

    def test_every_stored_result_is_what_its_formula_gives(self):
        for name in EXAMPLES:
            fresh = self.recalculated(name)
            for sheet in openpyxl.load_workbook(self.folder / f"{name}.xlsx", data_only=True):
                for stored, again in zip(sheet.values, fresh[sheet.title].values):
                    for a, b in zip(stored, again):
                        if isinstance(a, (int, float)):
                            self.assertAlmostEqual(a, b, delta=1e-9 * abs(a) + 1e-9, msg=(name, sheet.title))

    def test_names_stay_text_and_money_has_its_format(self):
        rows = rows_of(openpyxl.load_workbook(self.folder / "names.xlsx")["Summary"])
        self.assertEqual([(row["Variant"].value, row["Variant"].data_type) for row in rows[:2]], [("=1+1", "s"), ("<b>x</b>", "s")])
        self.assertRegex(rows[2]["Cost per run"].number_format, r'^"\$"#,##0\.0{10}')

    def test_a_rerun_is_identical(self):
        run(*EXAMPLES["rollup"], "--threads", "1", "--output", self.folder / "again.xlsx")
        self.assertEqual((self.folder / "again.xlsx").read_bytes(), (self.folder / "rollup.xlsx").read_bytes())
        with zipfile.ZipFile(self.folder / "again.xlsx") as book:
            self.assertEqual({entry.date_time[0] for entry in book.infolist()}, {1980})
            self.assertEqual(set(re.findall(rb"(\d{4})-\d\d-\d\dT", book.read("docProps/core.xml"))), {b"1980"})
