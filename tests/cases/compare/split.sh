# Makes old/ and new/ from the files in both/. A line that starts with "-" goes to the old version alone, one that starts
# with "+" to the new one alone, and any other to both.
mkdir -p old new
exec awk '{ name = substr(FILENAME, 6); mark = substr($0, 1, 1); line = mark == "-" || mark == "+" ? substr($0, 2) : $0 }
          mark != "+" { print line >("old/" name) }
          mark != "-" { print line >("new/" name) }' both/*
