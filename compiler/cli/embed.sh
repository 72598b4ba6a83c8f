#!/bin/sh
# Prints C that holds the given files, as embedded.h declares them.
set -eu
echo '#include "compiler/cli/embedded.h"'
number=0
for file; do
    echo "static const unsigned char file_$number[] = {"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo '0};'
    number=$((number + 1))
done
echo 'const EmbeddedFile embedded_files[] = {'
number=0
for file; do
    echo "{\"$file\", {(const char *)file_$number, sizeof file_$number - 1}},"
    number=$((number + 1))
done
echo '{0}};'
