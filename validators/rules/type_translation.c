/* Settles `translate`: which fields hold texts, and which hold or name their languages. */
#include "validators/rules/settle.h"

static bool holds_text(const Type *type) {
    if (item_of(type))
        return holds_text(type->list.item);
    if (record_of(type))
        EACH (field, type->record->fields)
            if (holds_text((*field)->type))
                return true;
    return type->kind == TYPE_ERROR || (type->kind == TYPE_TEXT && !is_extern(type));
}

static Field *text_field(Typer *typer, const Table *table, Str name, Span span) {
    Field *field = field_named(typer, table->record, name, span);
    if (field && !holds_text(field->type))
        refuse_declared(typer, span, SAY(translated_without_text, name));
    return field;
}

static void refuse_repeated(Typer *typer, Map *seen, Str name, Span span) {
    void **slot = map_slot(typer->arena, seen, name);
    if (*slot)
        refuse_declared(typer, span, SAY(field_named_twice, name));
    *slot = seen;
}

static void settle_columns(Typer *typer, const Table *table, Translation *translation) {
    Map languages = {0};
    if (translation->columns.count < 2)
        refuse_declared(typer, translation->span, SAY(translation_needs_languages));
    EACH (column, translation->columns) {
        refuse_repeated(typer, &languages, column->language_name, column->language_span);
        column->field = text_field(typer, table, column->name, column->span);
        column->language = program_language(typer->arena, typer->program, column->language_name);
    }
    translation->source = translation->columns.items->field;
    translation->source_language = translation->columns.items->language;
}

static void settle_rows(Typer *typer, Table *table, Translation *translation) {
    translation->source = text_field(typer, table, translation->name, translation->span);
    translation->source_language =
        program_language(typer->arena, typer->program, translation->from);
    if (table->language)
        return;
    table->language = field_named(typer, table->record, translation->by.name, translation->by.span);
    if (table->language && !can_be_key(table->language))
        refuse_declared(typer, translation->by.span, SAY(unfit_language_field));
}

void settle_translations(Typer *typer, Table *table) {
    Map names = {0};
    EACH (translation, table->translations) {
        const Translation *first = table->translations.items;
        translation->table = table;
        refuse_repeated(typer, &names, translation->name, translation->span);
        if (translation->by.span.start != first->by.span.start)
            refuse_declared(typer, translation->span, SAY(one_translation_by_row));
        else if (translation->columns.count)
            settle_columns(typer, table, translation);
        else
            settle_rows(typer, table, translation);
    }
}
