#!/bin/sh
# Usage: pack.sh VERSION TARGET CROSS_FOLDER OUTPUT_FOLDER LINK_COMMAND FROM:TO...
# Writes one target's archive, and beside it the kit that the LGPL asks for. The same files give the same bytes.
set -eu
umask 022
export LC_ALL=C TZ=UTC
version=$1 target=$2 sources=$3/sources built=$3/$2 link=$5
here=$(dirname "$0")
mkdir -p "$4"
output=$(cd "$4" && pwd)
shift 5
stage=$built/stage
rm -rf "$stage"

put() {
    mkdir -p "$(dirname "$2")"
    install -m "${3:-644}" "$1" "$2"
}

pack() (
    cd "$stage"
    find "$1" -exec touch -t 202001010000 {} +
    rm -f "$output/$1.$2"
    case $2 in
    zip) find "$1" -type f | sort | zip -q -X -9 -@ "$output/$1.zip" ;;
    *) tar -c --sort=name --format=ustar --owner=0 --group=0 --numeric-owner -f "$1.tar" "$1" &&
        gzip -9nc "$1.tar" >"$output/$1.tar.gz" ;;
    esac
)

name=rulec-$version-$target
for pair; do
    case $target:${pair#*:} in
    *:bin/*) put "${pair%%:*}" "$stage/$name/${pair#*:}" 755 ;;
    windows-*:share/man/* | windows-*:share/*sh*/*comp* | windows-*:share/zsh/*) ;;
    *) put "${pair%%:*}" "$stage/$name/${pair#*:}" ;;
    esac
done

notices=$stage/$name/share/doc/rulec/notices
put "$here/NOTICES.txt" "$notices/README.txt"
grep -v '^#' "$here/sources.txt" | while read -r library _; do
    put "$sources/$library/debian/copyright" "$notices/$library.txt"
done
put "$sources/gmp/COPYING.LESSERv3" "$notices/LGPL-3.txt"
put "$sources/gmp/COPYINGv3" "$notices/GPL-3.txt"
case $target in
linux-x86_64)
    put /usr/share/doc/libc6-dev/copyright "$notices/glibc.txt"
    put /usr/share/common-licenses/LGPL-2.1 "$notices/LGPL-2.1.txt"
    ;;
windows-*) put /usr/share/doc/mingw-w64-common/copyright "$notices/mingw-w64.txt" ;;
*)
    zig_library=$(${ZIG:?} env | sed -n 's/.*"lib_dir": "\(.*\)".*/\1/p')
    [ "$target" != linux-aarch64 ] || put "$zig_library/libc/musl/COPYRIGHT" "$notices/musl.txt"
    ;;
esac
case $target in
windows-*) pack "$name" zip ;;
*) pack "$name" tar.gz ;;
esac

name=relink-$version-$target
for file in compiler/cli/main.o librulec.a libraries/libothers.a libraries/libgmp.a libraries/include/gmp.h; do
    put "$built/$file" "$stage/$name/${file##*/}"
done
for file in "$here"/gmp*.mk "$here/libraries.mk" "$sources"/packages/gmp/*; do
    put "$file" "$stage/$name/gmp/${file##*/}"
done
if [ "$target" = linux-x86_64 ]; then
    sh "$here/fetch.sh" "$sources" glibc
    cp -R "$sources/packages/glibc" "$stage/$name"
fi
cp -R "$notices" "$stage/$name"
cat >"$stage/$name/relink.sh" <<END
#!/bin/sh
# Links rulec again in this folder. Its argument names another build of GMP to use, as a static library.
$link -s -pthread -o rulec main.o librulec.a libothers.a "\${1:-libgmp.a}" -lm
END
pack "$name" tar.gz
