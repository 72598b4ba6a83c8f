"""Help, and output that cannot be written."""

import os
import re
import resource
import subprocess
import unittest

from support import RULEC, Case, environment


class Help(Case):
    def test_every_command_describes_itself_within_80_columns(self):
        overview = self.rulec("--help").stdout
        commands = re.findall(r"^  (\w+) ", overview, re.M)
        self.assertEqual(commands, ["check", "build", "eval", "diff", "init", "explain", "schema", "export", "rename", "lsp"])
        for command in commands:
            text = self.rulec(command, "--help").stdout
            self.assertIn(f"Usage: rulec {command} ", text)
            self.assertLessEqual(max(map(len, (overview + text).splitlines())), 80)
            self.assertEqual(self.rulec("help", command).stdout, text)
            self.assertEqual(self.rulec(command, "-h").stdout, text)

    def test_no_command_is_bad_usage(self):
        self.assertEqual(self.rulec(status=2).stderr, self.rulec("--help").stdout)

    def test_version(self):
        self.assertRegex(self.rulec("--version").stdout, r"\Arulec \d+\.\d+\.\d+\n\Z")


class FailedOutput(Case):
    def setUp(self):
        super().setUp()
        self.write("game.rules", 'table things from "things.json" { n: int 0..1 }\n')
        self.write("things.json", [{"n": 2}] * 2000)

    def assert_fails(self, reason, output, **options):
        """With a little to print, and with more than a buffer holds."""
        for args in ["--help"], ["eval", "1d6"], ["check", "--format", "short"], ["check", "--format", "json"]:
            done = subprocess.run([RULEC, *args], cwd=self.folder, env=environment(), stdout=output, text=True,
                                  stderr=subprocess.PIPE, check=False, **options)
            self.assertEqual(done.returncode, 2, args)
            self.assertEqual(re.findall("rulec: .*", done.stderr), [f"rulec: cannot write to standard output: {reason}"])

    def test_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assert_fails("Broken pipe", writer)

    @unittest.skipUnless(os.path.exists("/dev/full"), "there is no /dev/full")
    def test_full_disk(self):
        with open("/dev/full", "wb") as full:
            self.assert_fails("No space left on device", full)

    def test_file_size_limit(self):
        with open(self.folder / "report", "wb") as report:
            report.seek(1 << 20)  # under the limit, a coverage build can still save its counts
            self.assert_fails("File too large", report,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20)))
