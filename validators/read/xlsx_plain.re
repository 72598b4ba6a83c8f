#include "validators/read/xlsx_plain.h"

#include <string.h>

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = at;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;

    value = "=\"" [a-zA-Z0-9:.-]+ "\"";
    row = "<row" (" r" value)? (" " [a-z] [a-zA-Z0-9:]+ value)* ">";
    cell = "<c" (" r" value)? (" s" value)? (" t" value)?;
    content = "/>" | "><v>" [0-9.E+-]+ "</v></c>";
    tail = [\x80-\xBF];
    wide = [\xC2-\xDF] tail | [\xE1-\xEC] tail tail;
    text = (([ -~] \ [&<>_]) | "_" ([ -~] \ [&<>x_]) | wide)+;
*/

size_t xlsx_plain_row(const char *at) {
    const char *start = at, *marker;
    /*!re2c
        row (cell content)* "</row>" { return (size_t)(at - start); }
        * { return 0; }
    */
}

size_t xlsx_plain_string(const char *at, size_t *text_start) {
    const char *start = at, *marker;
    /*!re2c
        "<si><t" " xml:space=\"preserve\""? ">" text "</t></si>" { goto found; }
        * { return 0; }
    */
found:
    *text_start = start[6] == '>' ? strlen("<si><t>") : strlen("<si><t xml:space=\"preserve\">");
    return (size_t)(at - start);
}
