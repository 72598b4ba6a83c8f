"""The archives of `make release`, and the Action that takes one. Needs RELEASE, the folder that they are in."""

import hashlib
import os
import re
import shutil
import struct
import unittest
from pathlib import Path

from support import ROOT, Case

RELEASE = Path(os.environ["RELEASE"])
TARGETS = "linux-x86_64", "linux-aarch64", "windows-x86_64", "macos-aarch64", "macos-x86_64"
LISTS = """cmake_minimum_required(VERSION 3.20)
project(game C)
find_package(rulec REQUIRED)
add_executable(game main.c)
rulec_add_rules(game data/zombi.rules)
"""
TOOLCHAIN = """set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
"""


def archive(target, kind="rulec"):
    (path,) = RELEASE.glob(f"{kind}-*-{target}.*")
    return path


def mach_o_libraries(program):
    count, at = struct.unpack_from("<I", program, 16)[0], 32
    for _ in range(count):
        kind, size, name = struct.unpack_from("<III", program, at)
        if kind & 0xFF in (0xC, 0x18, 0x1C, 0x1F):  # the commands that load a library or name a place to find one
            yield program[at + name:at + size].rstrip(b"\0").decode()
        at += size


class Archives(Case):
    def unpack(self, target, kind="rulec"):
        shutil.unpack_archive(archive(target, kind), self.folder)
        (home,) = self.folder.glob(f"{kind}-*-{target}")
        return home

    def test_checksums_manual_and_notices(self):
        self.run_program("sha256sum", "--check", "SHA256SUMS", cwd=RELEASE)
        for target in TARGETS:
            self.assertIn(archive(target).name, (RELEASE / "SHA256SUMS").read_text())
            home = self.unpack(target)
            self.assertEqual([path.stem for path in (home / "bin").iterdir()], ["rulec"])
            for name in "docs/tutorial.md", "notices/gmp.txt", "notices/LGPL-3.txt", "notices/libyaml.txt":
                self.assertTrue((home / "share/doc/rulec" / name).stat().st_size, name)

    @unittest.skipUnless(os.getuid() == 0, "chroot needs root")
    def test_linux_needs_no_library(self):
        self.copy(ROOT / "tests/workbooks", "root/books")
        shutil.copy(self.unpack("linux-x86_64") / "bin/rulec", self.folder / "root")
        self.run_program("chroot", "root", "/rulec", "init", "books")
        self.run_program("chroot", "root", "/rulec", "init", "--preset", "wfrp", "game")
        self.assertIn("<testsuite", self.run_program("chroot", "root", "/rulec", "check", "game", "--format", "junit").stdout)

    def test_only_system_libraries_are_named(self):
        for target in "linux-x86_64", "linux-aarch64":
            self.assertNotRegex(self.run_program("readelf", "-l", self.unpack(target) / "bin/rulec").stdout, "INTERP|DYNAMIC")
        for target, processor in ("macos-aarch64", 0x0100000C), ("macos-x86_64", 0x01000007):
            program = (self.unpack(target) / "bin/rulec").read_bytes()
            self.assertEqual(struct.unpack_from("<II", program), (0xFEEDFACF, processor))
            self.assertEqual(list(mach_o_libraries(program)), ["/usr/lib/libSystem.B.dylib"])
        headers = self.run_program("x86_64-w64-mingw32-objdump", "-p", self.unpack("windows-x86_64") / "bin/rulec.exe").stdout
        self.assertLessEqual(set(re.findall(r"DLL Name: (.*)", headers)), {"KERNEL32.dll", "msvcrt.dll", "ADVAPI32.dll"})

    def test_cmake_cross_compiles_with_the_unpacked_archive(self):
        home = self.unpack("linux-x86_64")
        self.copy(ROOT / "data/zombi", "data")
        self.write("CMakeLists.txt", LISTS)
        self.write("main.c", '#include "zombi.h"\nint main(void) { return !zombi_weapons_count; }\n')
        self.run_program("cmake", "-B", "build", "--toolchain", self.write("windows.cmake", TOOLCHAIN),
                         f"-Drulec_DIR={home}/share/cmake/rulec")
        self.run_program("cmake", "--build", "build")
        self.assertEqual((self.folder / "build/game.exe").read_bytes()[:2], b"MZ")

    def test_the_kit_links_with_another_gmp(self):
        kit = self.unpack("linux-x86_64", "relink")
        self.assertTrue(list(kit.glob("gmp/gmp_*.orig.tar.*")) and list(kit.glob("glibc/glibc_*.orig.tar.*")))
        self.run_program("sh", "relink.sh", self.run_program("cc", "-print-file-name=libgmp.a").stdout.strip(), cwd=kit)
        self.assertEqual(self.run_program(kit / "rulec", "eval", "mean(roll(20d10))").stdout, "110\n")


class Action(Case):
    def step(self, name, status=0, **inputs):
        path = (self.folder / "path").read_text().strip() if (self.folder / "path").exists() else ""
        settings = {"RUNNER_TEMP": str(self.folder / "temp"), "GITHUB_PATH": str(self.folder / "path"), "SHA256": "",
                    "GITHUB_OUTPUT": str(self.folder / "output"), "GITHUB_STEP_SUMMARY": str(self.folder / "summary"),
                    "PATH": f"{path}:/usr/bin:/bin", "GAME": "my data", "FLAGS": "", **inputs}
        return self.run_program("bash", ROOT / ".github/action.sh", name, cwd="clone", env=settings, status=status).stdout

    def commit(self, power):
        self.write("origin/my data/t.csv", f"name,power\nslash,{power}\n")
        self.run_program("git", "add", ".", cwd="origin")
        self.run_program("git", "-c", "user.name=x", "-c", "user.email=x@example.invalid", "commit", "-m", "x", cwd="origin")
        return self.run_program("git", "rev-parse", "HEAD", cwd="origin").stdout.strip()

    def test_a_pull_request_in_a_shallow_clone(self):
        self.write("origin/my data/game.rules", 'table t from "t.csv" { key name: text, power: int 0..99 }')
        self.run_program("git", "init", cwd="origin")
        base = self.commit(70)
        self.commit(700)
        self.run_program("git", "clone", "--depth=1", (self.folder / "origin").as_uri(), "clone")
        file = archive("linux-x86_64")
        self.assertIn("does not have that sha256", self.step("install", 2, ARCHIVE=str(file), SHA256="0"))
        self.step("install", ARCHIVE=str(file), SHA256=hashlib.sha256(file.read_bytes()).hexdigest())
        self.assertEqual(self.step("summarise", BASE=base), "")
        self.assertRegex((self.folder / "summary").read_text(), r"(?s)slash.*70.*700")
        self.assertIn("::error file=my data/t.csv,line=2", self.step("check", 1))
        self.step("check", FLAGS="--severity out-of-range=warning")
        self.step("key")
        self.assertRegex((self.folder / "output").read_text(), r"^key=rulec-[0-9a-f]{64}\n$")
