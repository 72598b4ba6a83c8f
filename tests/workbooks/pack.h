/* Packs hand-written XML into a workbook in memory. */
#ifndef TESTS_PACK_H
#define TESTS_PACK_H

#include <zip.h>

#include "validators/base/str.h"

static inline void pack_part(zip_t *zip, const char *name, Str xml) {
    zip_int64_t index = zip_file_add(zip, name, zip_source_buffer(zip, xml.ptr, xml.len, 0), 0);
    zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_STORE, 0);
}

static inline Buf workbook_of(Str sheet, Str strings, Str styles) {
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_source_keep(memory);
    zip_t *zip = zip_open_from_source(memory, ZIP_TRUNCATE, NULL);
    pack_part(zip, "_rels/.rels", STR("<r Type='/officeDocument' Target='/xl/book.xml'/>"));
    pack_part(zip, "xl/_rels/book.xml.rels",
              STR("<all><r Id='1' Type='/worksheet' Target='sheet.xml'/>"
                  "<r Type='/sharedStrings' Target='strings.xml'/>"
                  "<r Type='/styles' Target='styles.xml'/></all>"));
    pack_part(zip, "xl/book.xml", STR("<sheet name='One' id='1'/>"));
    pack_part(zip, "xl/sheet.xml", sheet);
    pack_part(zip, "xl/strings.xml", strings);
    pack_part(zip, "xl/styles.xml", styles);
    zip_close(zip);

    Buf bytes = {0};
    char block[4096];
    zip_source_open(memory);
    for (zip_int64_t count; (count = zip_source_read(memory, block, sizeof block)) > 0;)
        buf_add(&bytes, (Str){block, (size_t)count});
    zip_source_close(memory);
    zip_source_free(memory);
    return bytes;
}

#endif
