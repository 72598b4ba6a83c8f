#!/bin/sh
# Prints, to two figures, the steps that the odds take of each line "NAME: EXPRESSION" in questions.txt.
# The expressions give numbers, and may use game.rules.
#
# rulec gives its count only when it refuses, so each expression is followed by a loop that needs 80,000,000 more.

sed 's/^[^:]*: \(.*\)/expect mean([(\1), len(for i_ in 1..10000000: roll(1d1))][0]) > 0/' questions.txt > steps.rules
[ ! -f game.rules ] || cat game.rules >> steps.rules

rulec check steps.rules --format short > findings.txt
[ $? -le 1 ] || echo "rulec failed"

awk -F : 'FILENAME == "questions.txt" { names[FNR] = $1; next }
match($0, /at least [0-9]+ steps/) {
    steps = substr($0, RSTART + 9, RLENGTH - 15) - 80000000
    for (unit = 1; steps >= 100 * unit; unit *= 10)
        continue
    printf "%s: %d\n", names[$2], int(steps / unit) * unit
    next
}
{ print }' questions.txt findings.txt
