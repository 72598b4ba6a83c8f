#!/usr/bin/env bash
# The steps of action.yml. Its inputs arrive as variables, so that no text of theirs is ever run.
set -euo pipefail
source=$(cd "$(dirname "$0")/.." && pwd)
home=$RUNNER_TEMP/rulec

fail() {
    echo "::error::$1"
    exit 2
}

sum() {
    if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d ' ' -f 1
}

# A built program needs the libraries of the system that built it.
key() {
    local files
    files=$(cd "$source" && find Makefile compiler data docs runtime validators -type f -exec cksum {} + | LC_ALL=C sort)
    echo "key=rulec-$({ echo "$files"; uname -m; cat /etc/os-release; } | sum)" >>"$GITHUB_OUTPUT"
}

build() {
    "$source/.ci/setup" build
    [ ! -x "$home/bin/rulec" ] || return 0
    make -s -C "$source" -j "$(getconf _NPROCESSORS_ONLN)" install BUILD="$RUNNER_TEMP/rulec-build" PREFIX="$home"
}

unpack() {
    local file=$ARCHIVE stage=$RUNNER_TEMP/rulec-archive
    if [[ $ARCHIVE == https://* ]]; then
        [ -n "$SHA256" ] || fail "An archive from an address needs its sha256."
        file=$RUNNER_TEMP/rulec-download
        curl --fail --silent --show-error --location --output "$file" "$ARCHIVE"
    fi
    [ -f "$file" ] || fail "There is no archive $ARCHIVE."
    [ -z "$SHA256" ] || [ "$(sum <"$file")" = "$SHA256" ] || fail "The archive does not have that sha256."
    rm -rf "$home" "$stage"
    mkdir -p "$stage"
    if [ "$(head -c 2 "$file" | tr -dc PK)" = PK ]; then unzip -q "$file" -d "$stage"; else tar -xzf - -C "$stage" <"$file"; fi
    mv "$stage"/rulec-* "$home"
}

install() {
    if [ -n "$ARCHIVE" ]; then unpack; else build; fi
    echo "$home/bin" >>"$GITHUB_PATH"
}

# Only the findings fail the job.
summarise() {
    git cat-file -e "$BASE^{commit}" 2>/dev/null || git fetch --quiet --no-tags --depth=1 origin -- "$BASE" || true
    rulec diff --base "$BASE" --format markdown -- "$GAME" >>"$GITHUB_STEP_SUMMARY" ||
        echo "::warning::rulec could not compare the game with $BASE."
}

check() {
    set -f
    # shellcheck disable=SC2086 # several flags
    rulec check --format github $FLAGS -- "$GAME"
}

"$1"
