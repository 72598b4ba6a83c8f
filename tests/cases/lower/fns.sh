# Builds the game in this folder, and prints each fn and its constants as C. The lines that clamp an argument
# `a_in` into `a` are left out.
rulec build -o out || exit
awk '/^\/\*/ { shown = 0; is_fn = /^\/\* fn / }
     /^[^ }\/]/ { shown = is_fn || /^static RULEC.* game_(dice_|.*_table_)/; is_fn = 0 }
     shown && NF && !/_limit(32|64)_\(/' out/game.c
