#!/bin/sh
# Says how many lines "expect ..." of game.rules are true, and shows the findings if any is not.
#
# `rulec check` alone would pass over one whose odds were lost without a message, taking that for a fault already reported.

grep -v '^expect ' game.rules > bare.rules
count=$(grep -c '^expect ' game.rules)
held=$(rulec eval --rules bare.rules "len(for holds in [$(sed -n 's/^expect \(.*\)/(\1), /p' game.rules) false] if holds: 1)")
rm bare.rules
[ "$held" = "$count" ] || rulec check game.rules
echo "$held of $count hold."
