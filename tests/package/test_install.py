"""The last commit, installed each way and with its source then deleted, does its main job. Builds rulec three times."""

import os
import shutil
import unittest

from support import ROOT, Case

MAIN = r"""#include <stdio.h>
#include <string.h>
#include "wfrp.h"
int main(void) {
    wfrp_etats_id id;
    if (!wfrp_etats_find("Hémorragique", strlen("Hémorragique"), &id))
        return 1;
    printf("%d\n", wfrp_etats_get_page(id));
    return 0;
}
"""
LISTS = """cmake_minimum_required(VERSION 3.20)
project(game C)
find_package(rulec REQUIRED)
add_executable(game main.c)
rulec_add_rules(game game/wfrp.rules)
"""


class Install(Case):
    def make(self, *words, cwd="source"):
        self.run_program("make", f"-j{os.cpu_count()}", *words, cwd=cwd, timeout=900)

    def clone(self):
        self.run_program("git", "clone", ROOT.as_uri(), "source")

    def assert_works(self, prefix):
        shutil.rmtree(self.folder / "source")
        rulec = prefix / "bin/rulec"
        self.run_program(rulec, "init", "--preset", "wfrp", "game")
        self.run_program(rulec, "check", "game")
        self.run_program(rulec, "build", "game", "-o", "out")
        self.assertEqual(self.run_c(MAIN), "169\n")
        self.assertTrue(list(prefix.glob("share/man/man1/rulec.1*")))
        self.write("CMakeLists.txt", LISTS)
        self.run_program("cmake", "-B", "cmake", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.run_program("cmake", "--build", "cmake")
        self.assertEqual(self.run_program(self.folder / "cmake/game").stdout, "169\n")

    def test_clone(self):
        self.clone()
        stage = self.folder / "a stage"
        other = self.write(stage / "opt/bin/other", "")
        self.make("install", f"DESTDIR={stage}", "PREFIX=/opt")
        self.make("uninstall", f"DESTDIR={stage}", "PREFIX=/opt")
        self.assertEqual([path for path in stage.rglob("*") if path.is_file() or "rulec" in path.name], [other])
        self.make("install", f"PREFIX={self.folder}/my tools")
        self.assert_works(self.folder / "my tools")

    def test_tarball(self):
        self.make("dist", f"BUILD={self.folder}", cwd=ROOT)
        (self.folder / "source").mkdir()
        self.run_program("tar", "-xf", *self.folder.glob("rulec-*.tar.gz"), "--strip-components=1", "-C", "source")
        self.make("install", f"PREFIX={self.folder}/prefix")
        self.assert_works(self.folder / "prefix")

    def test_debian_package(self):
        self.clone()
        self.make("deb")
        package, = (self.folder / "source/build").glob("rulec_*.deb")
        for library in "libpcre2", "libxml2", "libzip":
            self.assertIn(library, self.run_program("dpkg-deb", "--field", package, "Depends").stdout)
        self.run_program("dpkg-deb", "--extract", package, "root")  # the machine's own packages are left alone
        self.assert_works(self.folder / "root/usr")


if __name__ == "__main__":
    unittest.main()
