#!/bin/sh
# Prints the C that language.h describes, from the .po files given. It needs no gettext, so that
# building does not. An entry that is empty or fuzzy is left out, and stays in English.
set -eu
export LC_ALL=C

# One line for each entry. The strings of a .po file are C's, apart from trigraphs.
entries='
function flush() {
    if (forms != "" && !fuzzy && !empty && context != "")
        print "{" context ", " text ", (const char *const[]){" forms "NULL}},"
    context = text = forms = ""; fuzzy = empty = ended = 0
}
function close_string() {
    if (keyword == "msgctxt") context = "\"" string "\""
    if (keyword == "msgid") text = "\"" string "\""
    if (keyword ~ /^msgstr/) { forms = forms "\"" string "\", "; empty += string == ""; ended = 1 }
    keyword = string = ""
}
{ sub(/[ \t\r]+$/, "") }
!/^"/ { close_string(); if (ended && !/^msgstr/) flush() }
/^#,.*fuzzy/ { fuzzy = 1 }
/^msg/ { keyword = $1; sub(/^[^"]*/, "") }
/^"/ { gsub(/\?/, "\\?"); string = string substr($0, 2, length($0) - 2) }
END { close_string(); flush() }'

# The header gives the plural form of n as an expression of C.
plural='
/^"/ { sub(/[ \t\r]+$/, ""); header = header substr($0, 2, length($0) - 2) }
/^msgctxt/ { exit }
END { print match(header, /[; ]plural=[-n0-9%<>=!&|?:() +*]+/) ? substr(header, RSTART + 8, RLENGTH - 8) : "n != 1" }'

echo '#include "validators/base/language.h"'
number=0 all=
for file; do
    number=$((number + 1)) all="$all&language_$number, "
    echo "static const Rendering renderings_$number[] = {"
    awk "$entries" "$file" | sort
    echo "{NULL, NULL, NULL}};"
    echo "static uint64_t plural_$number(uint64_t n) { (void)n; return $(awk "$plural" "$file"); }"
    echo "static const Language language_$number = {\"$(basename "$file" .po)\", renderings_$number,"
    echo "    COUNT_OF(renderings_$number) - 1, plural_$number};"
done
echo "const Language *const compiled_languages[] = {${all}NULL};"
