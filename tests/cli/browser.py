"""Runs a script on pages in headless Chromium. Each page sits in a frame, since a window cannot be as narrow as a phone."""

import html
import json
import os
import re
import shutil
import unittest

from support import Case, not_sanitized

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")

HARNESS = """<!DOCTYPE html><meta charset="utf-8"><script>%s
onload = () => document.body.textContent = "RESULT" + JSON.stringify([...document.querySelectorAll("iframe")].map(visit));
</script><body>%s"""


@unittest.skipUnless(CHROMIUM, "Chromium is absent")
@not_sanitized
class BrowserCase(Case):
    def visit(self, script, pages):
        """What `visit(frame)` of the script gives for each (page, width)."""
        frames = "".join(f'<iframe width="{width}" height="640" srcdoc="{html.escape(page)}"></iframe>' for page, width in pages)
        harness = self.write("frames.html", HARNESS % (script, frames))
        done = self.run_program(
            CHROMIUM, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
            "--disable-background-networking", "--disable-component-update", "--hide-scrollbars",
            *(["--no-sandbox"] if os.geteuid() == 0 else []),  # it does not start as root otherwise
            f"--user-data-dir={self.folder / 'profile'}", "--dump-dom", harness.as_uri())
        return json.loads(html.unescape(re.search(r"RESULT(\[.*\])</body>", done.stdout)[1]))
