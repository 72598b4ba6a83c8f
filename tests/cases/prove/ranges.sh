#!/bin/sh
# Checks game.rules, where a line "fn NAME(PARAMS) = BODY  # RANGE" states the range that rulec proves for a whole number.
# Prints the findings, each range that is not as stated, and how many are.
#
# rulec names a range when it is not the declared one, so each such fn gets a caller with a result that it cannot have.
# The caller's unbounded parameter keeps rulec from trying every input, which would hide what the proof itself found.

awk '{ print }
/^fn .*  # -?[0-9]/ {
    name = substr($2, 1, index($2, "(") - 1)
    params = substr($0, index($0, "(") + 1, index($0, ") =") - index($0, "(") - 1)
    args = params
    gsub(/:[^,]*/, "", args)
    callers = callers "fn range_of_" name "(" params (params ? ", " : "") "any_: int): -7777777..-7777777 = "
    callers = callers name "(" args ") + any_ * 0\n"
}
END { printf "%s", callers }' game.rules > ranges.rules

rulec check ranges.rules --format short > findings.txt
[ $? -le 1 ] || echo "rulec failed"

awk -F : 'FILENAME == "game.rules" {
    lines = FNR
    if (match($0, /  # -?[0-9][-.0-9]*/) && /^fn /) {
        stated[++count] = substr($0, RSTART + 4, RLENGTH - 4)
        names[count] = substr($0, 4, index($0, "(") - 4)
    }
    next
}
match($0, /-7777777, but may be in [-.0-9]*/) { proved[$2 - lines] = substr($0, RSTART + 24, RLENGTH - 24); next }
{ sub(/^ranges.rules/, "game.rules"); print }
END {
    for (i = 1; i <= count; i++)
        if (proved[i] "" == stated[i] "")
            right++
        else
            print names[i] " is proved to be in " (i in proved && proved[i] != "" ? proved[i] : "no range") ", not " stated[i]
    print right + 0 " ranges are as stated."
}' game.rules findings.txt
