# schema.sh TABLE [PATTERN] prints a table's schema, with each field and each list of keys on one line.
# With a pattern, it prints only the lines that match that extended regular expression.
set -e
rulec schema --table "$1" >schema.out
awk '{ match($0, /^\t*/); depth = RLENGTH; text = substr($0, depth + 1); gsub(/\t/, " ", text) }
     depth > 4 || (depth == 4 && text ~ /^}/) || in_keys {
         printf "%s%s", (last ~ /,$/ ? " " : ""), text; last = text; in_keys = in_keys && depth > 2; next
     }
     { printf "%s%s%s", (NR > 1 ? "\n" : ""), substr("        ", 1, 2 * depth), text; last = text }
     { in_keys = depth == 2 && text ~ /^"[^"]*\./ }
     END { print "" }' schema.out | grep -E "${2:-.}"
