#include "cmd/output/html/merging.h"

#include "queries/engine/sql/sql_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

const char *const merge_names[MERGE_KIND_COUNT] = {"none", "sum",  "max",   "min",  "last",
                                                   "same", "mean", "ratio", "share"};

struct reader {
    const struct sheet *sheet;
    const char *at;
};

static bool take(struct reader *reader, const char *token)
{
    const size_t length = strlen(token);
    const char *at = reader->at + strspn(reader->at, " \t");
    if (strncasecmp(at, token, length) != 0 ||
        (!ispunct((unsigned char)token[length - 1]) &&
         (isalnum((unsigned char)at[length]) || at[length] == '_')))
        return false;
    reader->at = at + length;
    return true;
}

static size_t take_column(struct reader *reader)
{
    for (size_t i = 0; i < reader->sheet->column_count; i++)
        if (*reader->sheet->columns[i].name && take(reader, reader->sheet->columns[i].name))
            return i;
    return NO_COLUMN;
}

static bool take_term(struct reader *reader, struct terms *terms)
{
    const size_t column = terms->count < MOST_TERMS ? take_column(reader) : NO_COLUMN;
    if (column != NO_COLUMN)
        terms->columns[terms->count++] = column;
    return column != NO_COLUMN;
}

// COLUMN or (COLUMN + COLUMN - COLUMN ...)
static bool take_sum(struct reader *reader, struct terms *terms)
{
    if (!take(reader, "("))
        return take_term(reader, terms);
    for (bool is_subtracted = false, has_more = true; has_more;) {
        if (!take_term(reader, terms))
            return false;
        terms->is_subtracted[terms->count - 1] = is_subtracted;
        is_subtracted = take(reader, "-");
        has_more = is_subtracted || take(reader, "+");
    }
    return take(reader, ")");
}

static bool take_formula(struct reader *reader, struct merge *merge)
{
    *merge = (struct merge){.kind = MERGE_RATIO, .factor = 1};
    if (take(reader, "mean by")) {
        merge->kind = MERGE_MEAN;
        return take_term(reader, &merge->under);
    }
    if (take(reader, "share of")) {
        merge->kind = MERGE_SHARE;
        const bool ok = take_term(reader, &merge->over);
        for (bool more = take(reader, "in"); more;)
            more = take_term(reader, &merge->under);
        return ok;
    }
    char *end;
    const double factor = strtod(reader->at, &end);
    struct reader scaled = {reader->sheet, end};
    if (end != reader->at && take(&scaled, "*")) {
        merge->factor = factor;
        *reader = scaled;
    }
    return take_sum(reader, &merge->over) && take(reader, "/") && take_sum(reader, &merge->under);
}

static bool take_directive(struct reader *reader, struct merge *merges)
{
    struct reader formula = *reader;
    size_t column = take_column(&formula);
    if (column != NO_COLUMN && take(&formula, "=")) {
        *reader = formula;
        return take_formula(reader, &merges[column]);
    }
    for (enum merge_kind kind = MERGE_NONE; kind <= MERGE_SAME; kind++) {
        if (!take(reader, merge_names[kind]))
            continue;
        while ((column = take_column(reader)) != NO_COLUMN)
            merges[column] = (struct merge){.kind = kind};
        return true;
    }
    return take(reader, "counts");
}

static bool are_summed(const struct terms *terms, const struct merge *merges)
{
    for (size_t i = 0; i < terms->count; i++)
        if (merges[terms->columns[i]].kind != MERGE_SUM)
            return false;
    return true;
}

bool merges_read(const struct sheet *sheet, struct merge *merges, const char **unclear)
{
    bool has_any = false;
    for (size_t i = 0; i < sheet->column_count; i++)
        merges[i].kind = sheet->columns[i].role == ROLE_COUNT ? MERGE_SUM : MERGE_NONE;
    for (size_t i = 0; sheet->header && i < sheet->header->directive_count; i++) {
        const struct directive *directive = &sheet->header->directives[i];
        struct reader reader = {sheet, directive->text};
        if (strcmp(directive->word, "merge") != 0)
            continue;
        has_any = true;
        if (!take_directive(&reader, merges) || *reader.at)
            *unclear = directive->text;
    }
    for (size_t i = 0; i < sheet->column_count; i++)
        if (!are_summed(&merges[i].over, merges) ||
            (merges[i].kind != MERGE_SHARE && !are_summed(&merges[i].under, merges)))
            *unclear = sheet->columns[i].name;
    return has_any && !*unclear;
}
