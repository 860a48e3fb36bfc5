"""The GitHub Action's steps, run as a runner would run them, against a stand-in for gh."""
import json
import os
import re
import shutil
import subprocess

import yaml
from program import DBT, PROGRAM, ROOT, InFolder

# Keeps comments in a file, and lists them one to a page.
GH = """#!/usr/bin/env python3
import json, os, pathlib, sys
store, words = pathlib.Path(os.environ["COMMENTS"]), sys.argv[2:]
comments = json.loads(store.read_text())
if words[0] == "user" or ("--method" in words and os.environ["GH_TOKEN"] == "read-only"):
    sys.exit(1)
if words == ["--paginate", "repos/o/r/issues/7/comments"]:
    print("".join(json.dumps([comment]) for comment in comments))
elif words[1:3] == ["POST", "repos/o/r/issues/7/comments"]:
    comments.append({"id": len(comments), "user": {"type": "Bot"}, **json.load(sys.stdin)})
else:
    assert words[1] == "PATCH"
    comments[int(words[2].removeprefix("repos/o/r/issues/comments/"))].update(json.load(sys.stdin))
store.write_text(json.dumps(comments))
"""
A_PERSONS_COPY = {"id": 0, "user": {"type": "User", "login": "x"}, "body": "<!-- bqworth: cost -->"}
GATE = {"before": DBT[0], "after": DBT[1], "scenario": "on-demand"}


class Action(InFolder):
    def setUp(self):
        (self.folder / "gh").write_text(GH)
        (self.folder / "gh").chmod(0o755)
        (self.folder / "comments").write_text(json.dumps([A_PERSONS_COPY]))

    def comments(self):
        return [comment["body"] for comment in json.loads((self.folder / "comments").read_text())]

    def use(self, given):
        """Returns the last step's exit code."""
        action = yaml.safe_load((ROOT / "action.yml").read_text())
        context = {f"inputs.{name}": given.get(name, each.get("default", "")) for name, each in action["inputs"].items()}
        context["github.event.pull_request.number"] = "7"
        (self.folder / "summary").write_text("")
        for step in action["runs"]["steps"]:
            if "steps.source" in step.get("if", ""):
                self.assertNotIn("steps.source.outputs.key", context)  # it is on the path
                continue
            self.assertNotIn("${{", step["run"])
            (self.folder / "output").write_text("")
            environment = {
                "PATH": f"{self.folder}:{PROGRAM.parent}:{os.environ['PATH']}", "GITHUB_ACTION_PATH": ROOT,
                "RUNNER_TEMP": self.folder, "GITHUB_REPOSITORY": "o/r", "COMMENTS": self.folder / "comments",
                "GITHUB_OUTPUT": self.folder / "output", "GITHUB_STEP_SUMMARY": self.folder / "summary",
                **{name: re.sub(r"\$\{\{ (.*?) }}", lambda found: context[found[1]], value)
                   for name, value in step.get("env", {}).items()}}
            done = subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]], cwd=ROOT, env=environment, capture_output=True, text=True)
            if step is not action["runs"]["steps"][-1]:
                self.assertEqual(done.returncode, 0, done.stderr)
            for line in (self.folder / "output").read_text().splitlines():
                name, value = line.split("=", 1)
                context[f"steps.{step['id']}.outputs.{name}"] = value
        return done.returncode

    def test_one_comment_is_kept_up_to_date(self):
        self.assertEqual(self.use({**GATE, "fail-above": "10%\n$5\n"}), 1)
        self.assertIn("Gate failed", (self.folder / "summary").read_text())
        self.assertIn("Gate failed", self.comments()[1])
        self.assertEqual(self.use({**GATE, "fail-above": "10%\n$50\n"}), 0)
        self.assertEqual(len(self.comments()), 2)
        self.assertEqual(self.comments()[0], A_PERSONS_COPY["body"])
        self.assertIn("Gate passed", self.comments()[1])
        self.use({"arguments": "decide\nmodels/denormalise.toml", "comment-id": "decision"})
        self.assertEqual(len(self.comments()), 3)

    def test_bad_input_replaces_an_earlier_pass_and_is_not_run(self):
        self.use({**GATE, "fail-above": "90%"})
        self.assertEqual(self.use({**GATE, "after": f"$(touch {self.folder}/ran)"}), 2)
        self.assertIn("could not be worked out", self.comments()[1])
        self.assertFalse((self.folder / "ran").exists())

    def test_a_token_that_cannot_write_leaves_the_verdict(self):
        self.assertEqual(self.use({**GATE, "fail-above": "90%", "github-token": "read-only"}), 0)
        self.assertEqual(len(self.comments()), 1)

    def test_the_workflow_in_the_docs_passes_actionlint(self):
        github, gitlab = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text(), re.S)
        repository = self.folder / "repository"
        (repository / ".github/workflows").mkdir(parents=True)
        (repository / ".git").mkdir()
        shutil.copy(ROOT / "action.yml", repository)
        (repository / ".github/workflows/cost.yml").write_text(github.replace("OWNER/bqworth@main", "./"))
        subprocess.run(["actionlint"], cwd=repository, check=True)
        subprocess.run(["shellcheck", "-x", "--exclude=SC2154", *ROOT.glob("action/*")], cwd=ROOT, check=True)
        self.assertIn("--output cost.xml", yaml.safe_load(gitlab)["cost"]["script"][-1])
