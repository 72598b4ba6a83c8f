/* `comments` and `transposed`. */
#include "validators/base/suggest.h"
#include "validators/read/cell.h"
#include "validators/read/format.h"
#include "validators/read/grid.h"

bool starts_as_comment(Str text, Strs markers) {
    EACH (marker, markers)
        if (str_starts_with(text, *marker))
            return true;
    return false;
}

static bool is_comment(const Value *cell, Strs markers) {
    return cell->kind == VALUE_TEXT && starts_as_comment(value_text(cell), markers);
}

Lines without_comment_lines(Arena *arena, Lines lines, Strs markers) {
    Lines kept = {0};
    for (size_t i = 0; i < lines.count; i++) {
        Line line = lines.items[i];
        line.number -= (uint32_t)(i - kept.count);
        if (!is_comment(line.cells, markers))
            PUSH(arena, kept, line);
    }
    return kept;
}

/* `width` is that of the header's names, or 0 where any cell may be the last. From the last of
   them on, a comment may have been cut at its own separators. */
static Line without_last_comment(Line line, size_t width, Strs markers) {
    size_t last = line.count;
    while (last > width && line.cells[last - 1].kind == VALUE_ABSENT)
        last--;
    for (size_t i = last ? (width ? MIN(width, last) : last) - 1 : 0; i < last; i++) {
        if (!is_comment(&line.cells[i], markers) ||
            (i < (width ? width : last) && cell_is_colour(value_text(&line.cells[i]))))
            continue;
        line.cells[i] = value_at(
            VALUE_ABSENT, (Span){line.span.source, line.cells[i].start, line.cells[i].start});
        line.count = last > i + 1 ? i + 1 : line.count;
        break;
    }
    return line;
}

void drop_comment_cells(Grid *grid) {
    Arena *scratch = &grid->worker->scratch;
    Strs markers = grid->request->from.comments;
    const Line header = grid->header;
    size_t kept = 0, width = named_width(&header);
    for (size_t i = 0; i <= grid->body.count; i++) {
        Line line = i ? grid->body.items[i - 1] : header;
        line.cells = arena_copy(scratch, line.cells, line.count * sizeof(Value));
        if (i)
            line = without_last_comment(line, width, markers);
        for (size_t column = 0; column < MIN(line.count, header.count); column++)
            if (is_comment(&header.cells[column], markers))
                line.cells[column] = value_at(VALUE_ABSENT, value_span(&line.cells[column]));
        if (!i)
            grid->header = line;
        else if (filled_cells(&line))
            grid->body.items[kept++] = line;
    }
    grid->body.count = kept;
}

static Line column_of(Arena *arena, Lines lines, size_t column) {
    Line line = {arena_alloc(arena, lines.count * sizeof(Value)), lines.count,
                 .number = (uint32_t)column};
    for (size_t i = lines.count; i-- > 0;) {
        const Line *from = &lines.items[i];
        line.cells[i] =
            column < from->count
                ? from->cells[column]
                : value_at(VALUE_ABSENT, (Span){from->span.source, from->span.end, from->span.end});
        if (line.cells[i].kind != VALUE_ABSENT)
            line.span = value_span(&line.cells[i]);
    }
    return line;
}

size_t grid_fields_named(Worker *worker, Lines lines, const ReadRequest *request) {
    if (!request->from.transposed)
        return find_header(worker, lines, request->fields).matches;
    lines.count = MIN(lines.count, (size_t)MOST_COLUMNS);
    Line side = column_of(&worker->scratch, lines, 0);
    return find_header(worker, (Lines){&side, 1, 1}, request->fields).matches;
}

/* Titles fill one cell. The first line after them may be a caption, such as "Stat,Value", if it
   names no field and is no slip for one. */
static size_t lines_above_fields(Worker *worker, Lines lines, const ReadRequest *request) {
    Lines top = {lines.items, MIN(lines.count, (size_t)HEADER_SEARCH_LINES), 0};
    Line side = column_of(&worker->scratch, top, 0);
    const Naming *namings = name_columns(worker, &side, request);
    size_t count = 0;
    while (count < top.count && !namings[count].field && filled_cells(&top.items[count]) == 1)
        count++;
    if (count == top.count || namings[count].field)
        return count;
    const Value *name = &side.cells[count];
    bool is_slip =
        name->kind == VALUE_TEXT &&
        closest_name(worker, value_text(name), request->fields.items, request->fields.count).found;
    return count + !is_slip;
}

Lines transpose(Worker *worker, Span file, Lines lines, const ReadRequest *request) {
    Arena *scratch = &worker->scratch;
    Strs markers = request->from.comments;
    lines = without_comment_lines(scratch, lines, markers);
    size_t width = 0, above = lines_above_fields(worker, lines, request);
    EACH (line, lines)
        width = MAX(width, line->count);
    Lines turned = {0};
    if (lines.count > MOST_COLUMNS || (lines.count && width > MOST_CELLS / lines.count)) {
        if (lines.count > MOST_COLUMNS)
            report_too_many_columns(worker, file);
        else
            report_too_many_cells(worker, file);
        return turned;
    }
    for (size_t i = 0; markers.count && i < lines.count; i++) {
        Line *line = &lines.items[i];
        line->cells = arena_copy(scratch, line->cells, line->count * sizeof(Value));
        *line = i ? without_last_comment(*line, 0, markers) : *line;
    }
    Line top = lines.count ? lines.items[above ? above - 1 : 0] : (Line){0};
    Lines fields = {above ? lines.items + above : lines.items, lines.count - above, 0};
    if (named_width(&top) > 2)
        doubt_short_lines(worker, fields, named_width(&top));
    for (size_t column = 0; column < MAX(width, 1U); column++) {
        Line line = column_of(scratch, fields, column);
        if (!column || (filled_cells(&line) &&
                        !(column < top.count && is_comment(&top.cells[column], markers))))
            PUSH(scratch, turned, line);
    }
    if (!turned.items->span.source)
        turned.items->span = file;
    return turned;
}
