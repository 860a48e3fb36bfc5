"""The HTML report in a real browser."""
import re

from browser import Browser
from program import EXAMPLES, InFolder, ask, run

RIGHT, HOME = "\ue014", "\ue011"
READOUT = "document.querySelector('.slider').innerText"
# Texts of one chart that overlap, or that reach past the edge of the page.
MISPLACED = """[...document.querySelectorAll('.plot')].flatMap(plot => {
  const boxes = [...plot.querySelectorAll('text')].map(text => [text.lastChild.textContent, text.getBoundingClientRect()])
    .filter(([, box]) => box.width > 0);
  return boxes.filter(([, a], i) => a.left < 0 || a.right > innerWidth || boxes.slice(0, i).some(([, b]) =>
    a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom)).map(([text]) => text);
})"""


class Page(InFolder):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.browser = cls.enterClassContext(Browser())

    def show(self, arguments, **view):
        page = self.folder / "report.html"
        run(*arguments, "--output", page)
        self.browser.open(page, **view)
        return page

    def assert_quiet(self, page):
        self.assertEqual(self.browser.console(), [])
        self.assertEqual(self.browser.requests(), [page.as_uri()])

    def test_the_slider_shows_what_the_program_works_out_at_that_volume(self):
        model = ["decide", "models/denormalise.toml", "--scenario", "on-demand"]
        page = self.show(model)
        for keys in (RIGHT * 3, HOME + RIGHT):
            before = self.browser.value(READOUT)
            self.browser.press(".slider input", keys)
            readout = self.browser.value(READOUT)
            self.assertNotEqual(readout, before)
            volume, verb, amount = re.search(r"([\d,]+) queries a month, wide table (saves|adds) \$([\d.]+)", readout).groups()
            option = ask(*model, "--set", f"workload.queries={volume.replace(',', '')} / month")["scenarios"][0]["options"][1]
            self.assertAlmostEqual(float(amount) * (1 if verb == "saves" else -1), option["net_present_value"]["value"], delta=0.005)
        self.assert_quiet(page)

    def test_every_report_fits_a_phone_and_a_desktop_and_asks_for_nothing(self):
        for name, arguments in EXAMPLES.items():
            page = self.show(arguments)
            for width in (360, 1000):
                with self.subTest(name, width=width):
                    self.browser.open(page, width)
                    self.assertLessEqual(self.browser.value("document.documentElement.scrollWidth"), width)
                    self.assertEqual(self.browser.value(MISPLACED), [])
                    self.assertNotRegex(page.read_text(), r"\b(nan|inf)\b")
                    self.assert_quiet(page)

    def test_it_reads_without_scripts(self):
        self.show(EXAMPLES["denormalise"], scripts=False)
        self.assertIn("At exactly 986 queries a month", self.browser.value(READOUT))
        self.assertEqual(self.browser.value("document.querySelector('input').offsetWidth"), 0)

    def test_it_follows_a_dark_screen(self):
        brightness = "+getComputedStyle(document.body).backgroundColor.match(/\\d+/)"
        page = self.show(EXAMPLES["compare"], scheme="dark")
        self.assertLess(self.browser.value(brightness), 50)
        self.browser.open(page)
        self.assertGreater(self.browser.value(brightness), 200)

    def test_names_stay_text(self):
        name = '</svg></title><img src=x.png onerror="console.error(1)">&amp;'
        page = self.show(["decide", "models/denormalise.toml", "--set", f"title={name}", "--set", f"option.wide table.name={name}"])
        self.assertEqual(self.browser.value("document.title"), name)
        self.assertEqual(self.browser.value("document.images.length"), 0)
        self.assertIn(name, self.browser.value(READOUT))
        self.assert_quiet(page)
