/* Packs hand-written XML into a workbook in memory. */
#ifndef TESTS_PACK_H
#define TESTS_PACK_H

#include <zip.h>

#include "validators/base/str.h"

typedef struct Part {
    const char *name;
    Str xml;
} Part;

static inline Buf zip_of(const Part *parts, size_t count) {
    zip_source_t *memory = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_source_keep(memory);
    zip_t *zip = zip_open_from_source(memory, ZIP_TRUNCATE, NULL);
    for (const Part *part = parts; part < parts + count; part++) {
        zip_int64_t index = zip_file_add(
            zip, part->name, zip_source_buffer(zip, part->xml.ptr, part->xml.len, 0), 0);
        zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_STORE, 0);
    }
    zip_close(zip);

    Buf bytes = {0};
    char block[4096];
    zip_source_open(memory);
    for (zip_int64_t size; (size = zip_source_read(memory, block, sizeof block)) > 0;)
        buf_add(&bytes, (Str){block, (size_t)size});
    zip_source_close(memory);
    zip_source_free(memory);
    return bytes;
}

static inline Buf workbook_of(Str sheet, Str strings, Str styles) {
    const Part parts[] = {
        {"_rels/.rels", STR("<r Type='/officeDocument' Target='/xl/book.xml'/>")},
        {"xl/_rels/book.xml.rels", STR("<all><r Id='1' Type='/worksheet' Target='sheet.xml'/>"
                                       "<r Type='/sharedStrings' Target='strings.xml'/>"
                                       "<r Type='/styles' Target='styles.xml'/></all>")},
        {"xl/book.xml", STR("<sheet name='One' id='1'/>")},
        {"xl/sheet.xml", sheet},
        {"xl/strings.xml", strings},
        {"xl/styles.xml", styles}};
    return zip_of(parts, COUNT_OF(parts));
}

#endif
