#!/bin/sh
# Usage: deb.sh VERSION FOLDER OUTPUT_FOLDER
# Packs the files installed in FOLDER/debian/rulec. DEBFULLNAME and DEBEMAIL name the maintainer.
set -eu
umask 022
cd "$2"
root=debian/rulec

strip --remove-section=.comment --remove-section=.note $root/usr/bin/rulec
gzip -9n $root/usr/share/man/man1/rulec.1
mv $root/usr/share/zsh/site-functions $root/usr/share/zsh/vendor-completions

: >debian/control # dpkg-shlibdeps wants one
# It cannot see the libraries that rulec loads on first use, so a program that links them stands in.
echo 'int main(void) { return 0; }' | cc -x c - -o debian/lazy -Wl,--no-as-needed -lxml2 -lzip
depends=$(dpkg-shlibdeps --warnings=0 -O $root/usr/bin/rulec debian/lazy)
size=$(du -sk $root | cut -f 1)
mkdir $root/DEBIAN
cat >$root/DEBIAN/control <<END
Package: rulec
Version: $1
Architecture: $(dpkg --print-architecture)
Maintainer: ${DEBFULLNAME:-The rulec project} <${DEBEMAIL:-rulec@example.invalid}>
Installed-Size: $size
Depends: ${depends#shlibs:Depends=}
Suggests: gcc | c-compiler
Section: devel
Priority: optional
Description: linter and compiler for game rules data
 rulec checks a game's JSON, CSV and xlsx tables against a rules file, and
 compiles them, with the game's formulas, into plain C.
END
(cd $root && find usr -type f | LC_ALL=C sort | xargs md5sum >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build $root "$3"
