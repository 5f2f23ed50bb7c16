#include "cmd/review/answer.h"

#include "cmd/check/shell_option.h"
#include "cmd/output/rows.h"
#include "cmd/text/number.h"
#include "cmd/text/utf8.h"
#include "parsers/base/array.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_SHOWN_COLUMNS = 16,
};

static void forget_rows(struct answer *answer)
{
    while (answer->count > 0)
        free(answer->rows[--answer->count].values);
}

static bool hold_row(struct answer *answer, struct question question)
{
    const struct sheet *sheet = &answer->results.sheet;
    const struct row row = {sheet, answer->results.values};
    if (question.least_days && !(number_in(&row, "days") >= question.least_days))
        return true;
    const int lateness =
        question.least_days && answer->count > 0
            ? strcmp(text_in(&row, "period").text, text_in(answer->rows, "period").text)
            : 0;
    if (lateness > 0)
        forget_rows(answer);
    answer->sum += fmax(0, number_in(&row, question.summed));
    if (lateness < 0 || (question.most_rows && answer->count == question.most_rows))
        return true;
    if (!ARRAY_RESERVE(answer->rows, answer->capacity, answer->count + 1))
        return false;
    answer->rows[answer->count] = (struct row){sheet, row_copy(row.values, sheet->column_count)};
    return answer->rows[answer->count].values && ++answer->count;
}

static bool read_answer(struct document *document, struct question question,
                        const struct selection *selection, struct answer *answer)
{
    struct error *error = document->error;
    const struct report *report = library_find(document->library, question.report);
    if (!report)
        return fail(error, "there is no report '%s'", question.report);
    const struct ordering ordering = {.sort = question.sort};
    sqlite3_stmt *statement = report_prepare(document->db, report, selection, &ordering, error);
    if (!statement) {
        snprintf(answer->why_empty, sizeof answer->why_empty, "%s", error->message);
        return error->is_usage;
    }
    bool ok = results_of_report(&answer->results, statement, report, selection, error);
    while (ok && results_next(&answer->results, statement, &ok, error))
        ok = hold_row(answer, question) || fail_memory(error);
    sqlite3_finalize(statement);
    return ok && (answer->count > 0 ||
                  explain_empty_report(document->db, report, selection, answer->why_empty, error));
}

void ask_over(struct document *document, struct question question, struct selection selection,
              struct answer *answer)
{
    selection.has_from &= !question.reads_all_history;
    selection.per_qsg = question.is_per_all;
    selection.merging = question.is_per_all ? MERGE_ALL : MERGE_BY_QSG;
    sqlite3_str *command = sqlite3_str_new(NULL);
    sqlite3_str_appendf(command, "smfq report %s%s", question.report,
                        question.is_per_all ? " --per all" : "");
    sqlite3_str_appendf(command, question.by ? " --by %s" : "", question.by);
    sqlite3_str_appendf(command, question.sort ? " --sort %s" : "", question.sort);
    const char *horizon = argument(document->arguments, "horizon");
    if (horizon && strcmp(question.report, "sizing") == 0)
        append_filter_option(command, "horizon", horizon);
    append_selection(command, document, &selection);
    answer->command = sqlite3_str_finish(command);
    document->ok = document->ok && (answer->command || fail_memory(document->error)) &&
                   (!question.by || bucket_parse(question.by, &selection.by, document->error)) &&
                   read_answer(document, question, &selection, answer);
}

void ask(struct document *document, struct question question, struct answer *answer)
{
    ask_over(document, question, question.is_of_systems ? document->systems : *document->selection,
             answer);
}

void answer_free(struct answer *answer)
{
    forget_rows(answer);
    free(answer->rows);
    results_free(&answer->results);
    sqlite3_free(answer->command);
    *answer = (struct answer){0};
}

static struct value value_in(const struct row *row, const char *column)
{
    const size_t index = sheet_find_column(row->sheet, column);
    return index == NO_COLUMN ? value_null() : row->values[index];
}

double number_in(const struct row *row, const char *column)
{
    const struct value value = value_in(row, column);
    return value_as_real(&value);
}

struct cell_text text_in(const struct row *row, const char *column)
{
    const struct value value = value_in(row, column);
    struct cell_text cell;
    sqlite3_str *text = sqlite3_str_new(NULL);
    append_printable(text, &value);
    snprintf(cell.text, sizeof cell.text, "%s", text_of(text));
    text_free(text);
    return cell;
}

bool row_has(const struct row *row, const char *column, const char *text)
{
    const struct value value = value_in(row, column), wanted = value_string(text);
    return value.type == VALUE_TEXT ? values_equal(&value, &wanted)
                                    : strcmp(text_in(row, column).text, text) == 0;
}

const struct row *row_with(const struct answer *answer, const char *column, const char *text)
{
    EACH_ROW (row, answer)
        if (row_has(row, column, text))
            return row;
    return NULL;
}

size_t count_with(const struct answer *answer, const char *column, const char *text)
{
    size_t count = 0;
    EACH_ROW (row, answer)
        count += row_has(row, column, text);
    return count;
}

size_t add_distinct(struct document *document, const char *lead, const struct answer *answer,
                    const char *column, bool (*keeps)(const struct row *row))
{
    size_t count = 0;
    EACH_ROW (row, answer) {
        const struct cell_text cell = text_in(row, column);
        const struct row *first = keeps(row) ? answer->rows : NULL;
        while (first && first < row && !(keeps(first) && row_has(first, column, cell.text)))
            first++;
        if (first == row)
            ADD(document, "%s%s", count++ ? ", " : lead, cell.text);
    }
    return count;
}

// A sheet of some of another's columns.
struct projection {
    struct sheet sheet;
    struct column columns[MOST_SHOWN_COLUMNS];
    size_t sources[MOST_SHOWN_COLUMNS];
};

static void project(const struct sheet *sheet, struct extract extract, struct projection *to)
{
    to->sheet = *sheet;
    to->sheet.use = extract.caption ? SHEET_CHARTED : SHEET_LISTED;
    to->sheet.ranked_by = extract.caption ? NULL : sheet->ranked_by;
    to->sheet.columns = to->columns;
    to->sheet.column_count = 0;
    for (const char *at = extract.columns; *at; at += strspn(at, " ")) {
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(at, " "), at);
        at += strcspn(at, " ");
        const size_t source = sheet_find_column(sheet, name + strspn(name, "-^"));
        if (source == NO_COLUMN || to->sheet.column_count == MOST_SHOWN_COLUMNS)
            continue;
        to->sources[to->sheet.column_count] = source;
        struct column *column = &to->columns[to->sheet.column_count++];
        *column = sheet->columns[source];
        column->is_minor = *name == '-';
        column->is_charted = *name == '^';
        column->meaning = column->is_charted && extract.caption ? extract.caption : column->meaning;
    }
}

void show(struct document *document, const struct answer *answer, struct extract extract)
{
    struct projection shown;
    project(&answer->results.sheet, extract, &shown);
    size_t kept = 0;
    EACH_ROW (row, answer) {
        if ((extract.keeps && !extract.keeps(row)) ||
            (++kept > extract.most_rows && extract.most_rows))
            continue;
        struct value values[MOST_SHOWN_COLUMNS];
        for (size_t i = 0; i < shown.sheet.column_count; i++)
            values[i] = row->values[shown.sources[i]];
        quote_row(document, kept == 1 ? &shown.sheet : NULL, values);
    }
    if (kept > 0)
        end_sheet(document);
    const size_t shown_count =
        extract.most_rows && kept > extract.most_rows ? extract.most_rows : kept;
    const int64_t all = extract.keeps ? (int64_t)kept : answer->results.row_count;
    if ((int64_t)shown_count < all)
        say(document, "These are the first %d of %s.", (int)shown_count, grouped(all).text);
}

void cite(struct document *document, const struct answer *answer)
{
    put(document, PASSAGE_COMMAND, "From", answer->command);
}
