#!/bin/sh
# Usage: fetch.sh FOLDER [glibc]
# Unpacks the packages of sources.txt into FOLDER/NAME, and keeps them as they came in FOLDER/packages/NAME. With
# `glibc`, only fetches the source of this machine's C library. They come from whichever Debian mirror apt already
# uses. It needs no root, and leaves apt's own lists alone.
set -eu
pins=$(cd "$(dirname "$0")" && pwd)/sources.txt
mkdir -p "$1/apt/lists/partial"
cd "$1"
top=$PWD

apt() {
    apt-get -qq -o Dir::Etc::SourceList="$top/apt/sources.list" -o Dir::Etc::SourceParts=- \
        -o Dir::State::Lists="$top/apt/lists" -o Dir::Cache="$top/apt" -o APT::Sandbox::User="$(id -un)" "$@"
}

# shellcheck disable=SC2016 # these are apt's variables
list_mirrors() {
    if [ "$1" = glibc ]; then
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Created-By: Packages' 'Origin: Debian'
    else
        apt-get indextargets --format 'deb-src $(REPO_URI) bookworm main' 'Created-By: Packages' 'Label: Debian'
    fi | sort -u
}

listed=false
download() {
    if ! $listed; then
        list_mirrors "$1" >apt/sources.list
        [ -s apt/sources.list ] || { echo "$0: apt knows no Debian mirror; run apt-get update, on Debian" >&2 && exit 1; }
        apt update
        listed=true
    fi
    rm -rf "packages/$1"
    mkdir -p "packages/$1"
    (cd "packages/$1" && apt source --download-only --only-source "$1=$2" >/dev/null)
}

if [ "${2:-}" = glibc ]; then
    version=$(dpkg-query -W -f '${source:Version}' libc6-dev:amd64)
    [ -f "packages/glibc/glibc_$version.dsc" ] || download glibc "$version"
    exit
fi

grep -v '^#' "$pins" | while read -r name version sum; do
    dsc=packages/$name/${name}_${version#*:}.dsc
    [ -f "$dsc" ] || download "$name" "$version"
    echo "$sum  $dsc" | sha256sum --check --quiet
    rm -rf "$name"
    # The .dsc is trusted for its checksum, so no keyring need vouch for its signature.
    dpkg-source --no-copy --require-strong-checksums -x "$dsc" "$name" >apt/log 2>&1 || { cat apt/log >&2 && exit 1; }
done
