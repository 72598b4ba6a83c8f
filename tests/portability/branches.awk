# Reads gcov's annotated sources. Prints each branch or line that never ran, and fails if there is one.
/^ *[0-9#*-]+: *[0-9]+:/ { line = $0; sub(/^[^:]*: */, "", line) }
/^branch/ { branches++ }
/^ *#####:/ || /^branch +[0-9]+ (never executed|taken 0( |$))/ { missed++; print FILENAME ":" line }
END {
    printf "runtime: %d branches, %d missed\n", branches, missed
    exit missed || !branches
}
