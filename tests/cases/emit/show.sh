# show.sh PATTERN [FILE]: prints each definition in out/game.c, or FILE, whose first line matches PATTERN.
awk -v pattern="$1" '/^[^ }]/ { shown = $0 ~ pattern && !/^\/\*/ } shown && NF' "${2:-out/game.c}"
