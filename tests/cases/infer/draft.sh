# Writes the files that ./sample describes, runs `rulec init`, and prints the draft without its preface.
# With an argument, prints only the lines that match that extended regular expression.
#
#   PATH: a / b       a file of two lines
#   PATH:             a CSV or JSON table, with one column in each of the indented lines that follow
#     NAME: 1 2 a␣b   a column's values, as the file spells them; "␣" is a space. Further rows lack the field
#   ((1..3 x$ ))      anywhere, "x1 x2 x3 "
set -e
[ ! -f sample ] || awk '
function repeated(text,    done, ends, part, n, copy) {
    while (match(text, /\(\([0-9]+\.\.[0-9]+ /)) {
        done = done substr(text, 1, RSTART - 1)
        split(substr(text, RSTART + 2, RLENGTH - 3), ends, /\.\./)
        text = substr(text, RSTART + RLENGTH)
        part = substr(text, 1, index(text, "))") - 1)
        text = substr(text, length(part) + 3)
        for (n = ends[1] + 0; n <= ends[2] + 0; n++) { copy = part; gsub(/\$/, n, copy); done = done copy }
    }
    return done text
}
function end_file(    row, i, line, is_json) {
    is_json = path ~ /json$/
    for (row = is_json; columns && row <= rows; row++) {
        line = ""
        for (i = 1; i <= columns; i++)
            if (!is_json) line = line (i > 1 ? "," : "") cell[i, row]
            else if ((i, row) in cell) line = line (line ? ", " : "") "\"" cell[i, 0] "\": " cell[i, row]
        gsub(/␣/, " ", line)
        print (is_json ? (row > 1 ? "," : "[") "{" line "}" (row < rows ? "" : "]") : line) > path
    }
    close(path); split("", cell); columns = rows = 0
}
/./ { $0 = repeated($0); name = substr($1, 1, length($1) - 1) }
/^ / {
    cell[++columns, 0] = name
    for (i = 2; i <= NF; i++) cell[columns, i - 1] = $i
    if (NF - 1 > rows) rows = NF - 1
}
/^[^ ]/ {
    end_file(); folder = path = name
    if (sub(/\/[^\/]*$/, "", folder) && !made[folder]++) system("mkdir -p \"" folder "\"")
    if (NF > 1) { $0 = substr($0, length($1) + 2); gsub(/ \/ /, "\n"); print > path }
}
END { end_file() }' sample
rulec init
tail -n +8 game.rules | grep -E "${1:-.}"
