#include "queries/engine/model/model.h"

#include "parsers/base/array.h"
#include "queries/engine/sql/token.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define COMMON_FILE "dimensions"
#define OF_FORMULAS "totals"

enum {
    MAX_SOURCES = 48
};

// The ways of adding come first, in the order of their enum.
static const char *const words[] = {
    "key",      "sum",        "max",      "min",   "first",     "last",     "same",
    "distinct", "observed",   "ratio",    "share", "formula",   "with",     "within",
    "decimals", "limit",      "resource", "judge", "judged-by", "unjudged", "advice",
    "report",   "symptom-of", "detail",   NULL,
};

const char *const figure_kind_names[FIGURE_KIND_COUNT] = {"step",    "label", "volume",
                                                          "failure", "level", "cost"};

// It is read once, and kept for as long as the program runs.
static struct {
    struct model_source sources[MAX_SOURCES + TABLE_COUNT], common;
    size_t file_count, count;
    struct kept {
        struct sql_file item;
        struct kept *next;
    } * kept;
    bool is_sound;
    struct error fault;
} model;

const char *adding_name(enum adding adding)
{
    return words[adding];
}

const char *figure_attribute(const struct figure *figure, const char *word)
{
    return sql_file_directive(figure->header, word);
}

static struct figure *find(const struct model_source *source, const char *name, size_t length)
{
    for (struct figure *at = source->figures; at < source->figures + source->figure_count; at++)
        if ((*at->name | 0x20) == (*name | 0x20) &&
            sqlite3_strnicmp(at->name, name, (int)length) == 0 && !at->name[length])
            return at;
    return NULL;
}

const struct figure *model_figure(const struct model_source *source, const char *name,
                                  size_t length)
{
    return name ? find(source, name, length) : NULL;
}

bool figure_is_there(const struct model_source *source, const struct figure *figure)
{
    for (size_t part = 0; part < source->part_count; part++)
        if (figure->sql[part])
            return true;
    return figure->formula;
}

static struct sql_file *keep(const char *source, const char *text, const char *end)
{
    struct kept *kept = calloc(1, sizeof *kept);
    char *copy = sqlite3_mprintf("%.*s", (int)(end - text), text);
    const bool ok = ((kept && copy) || fail_memory(&model.fault)) &&
                    sql_file_parse(source, copy, words, &kept->item, &model.fault);
    sqlite3_free(copy);
    if (kept) {
        kept->next = model.kept;
        model.kept = kept;
    }
    return ok ? &kept->item : NULL;
}

// "key Meaning", or "sum volume: Meaning".
static bool declare(struct figure *figure, const struct sql_file *item)
{
    const struct directive *first = &item->directives[0];
    while (figure->adds < ADDING_COUNT && words[figure->adds] != first->word)
        figure->adds++;
    figure->header = item;
    figure->meaning = first->text;
    figure->kind = FIGURE_LABEL;
    if (figure->adds == ADD_KEY)
        return true;
    for (enum figure_kind kind = FIGURE_STEP; first->text && kind < FIGURE_KIND_COUNT; kind++) {
        const size_t length = strlen(figure_kind_names[kind]);
        if (strncmp(first->text, figure_kind_names[kind], length) != 0 ||
            first->text[length] != ':')
            continue;
        figure->kind = kind;
        figure->meaning = token_at(first->text + length + 1).start;
        return figure->adds < ADDING_COUNT;
    }
    return false;
}

// An item is "expression AS name", or a name alone. Its comment declares it, the first time.
static bool add_item(struct model_source *source, const struct sql_file *item, bool is_formula)
{
    struct token before = token_at(item->body);
    struct token last = before;
    for (struct token token = token_at(last.end); *token.start; token = token_at(token.end)) {
        before = last;
        last = token;
    }
    const bool is_aliased = token_is(before, "AS");
    if (!last.name || (!is_aliased && before.start != last.start))
        return fail(&model.fault, "%s: '%s' has no name", source->name, item->body);
    char *body = item->storage + (item->body - item->storage);
    for (ptrdiff_t at = before.start - body - 1; is_aliased && at > 0 && body[at] <= ' '; at--)
        body[at] = '\0';

    struct figure *figure = find(source, last.name, (size_t)last.name_length);
    if (figure && item->directive_count > 0)
        return fail(&model.fault, "%s: %s is declared twice", source->name, last.name);
    if (!figure && source->figure_count == MODEL_MAX_FIGURES)
        return fail(&model.fault, "%s has too many figures", source->name);
    if (!figure) {
        figure = &source->figures[source->figure_count++];
        *figure = (struct figure){.name = last.name, .is_common = source == &model.common};
        if (!declare(figure, item) || is_formula != (figure->adds >= ADD_OBSERVED))
            return fail(&model.fault, "%s: %s needs a fitting comment, such as '-- %s Meaning.'",
                        source->name, last.name, is_formula ? "ratio cost:" : "sum volume:");
    }
    if (is_formula)
        figure->formula = body;
    else
        figure->sql[source->part_count - 1] = body;
    return true;
}

static bool suits(const struct figure *common, const struct table *table)
{
    const char *needed = figure_attribute(common, "with");
    for (enum dimension dimension = DIMENSION_LPAR; needed && dimension < FILTER_COUNT; dimension++)
        if (strcmp(needed, dimension_names[dimension]) == 0)
            return table_has_dimension(table, dimension);
    return !needed || table_is_of_tasks(table);
}

static bool add_part(struct model_source *source, const char *base, const char *condition)
{
    if (source->part_count == MODEL_MAX_PARTS)
        return fail(&model.fault, "%s has too many parts", source->name);
    struct model_part *part = &source->parts[source->part_count++];
    part->condition = condition;
    if (source == &model.common)
        return true;
    if (!source_next(base, &(size_t){0}, &part->base))
        return fail(&model.fault, "%s: there is no source %s", source->name, base);
    for (size_t i = 0; i < model.common.figure_count; i++) {
        const struct figure *common = &model.common.figures[i];
        source->figures[i].sql[source->part_count - 1] =
            suits(common, part->base.table) ? common->sql[0] : NULL;
    }
    return true;
}

static bool add_select(struct model_source *source, struct token select, const char **rest)
{
    const struct token from = token_outside_brackets(select.end, "FROM");
    const struct token base = token_at(from.end);
    const struct token end = token_outside_brackets(base.end, ";");
    if (!token_is(select, "SELECT") || !base.name)
        return fail(&model.fault, "%s: each part is SELECT ... FROM ...;", source->name);
    *rest = end.end;

    const bool is_formula = token_is(base, OF_FORMULAS);
    char name[sizeof source->parts[0].base.name];
    snprintf(name, sizeof name, "%.*s", base.name_length, base.name);
    const bool has_condition = token_at(base.end).start < end.start;
    const struct sql_file *condition =
        has_condition ? keep(source->name, base.end, end.start) : NULL;
    bool ok = has_condition == (condition != NULL) &&
              (is_formula || add_part(source, name, condition ? condition->body : ""));
    for (const char *at = select.end; ok && at < from.start;) {
        const char *comma = token_outside_brackets(at, ", FROM").start;
        const struct sql_file *item = keep(source->name, at, comma);
        ok = item && add_item(source, item, is_formula);
        at = comma + 1;
    }
    return ok;
}

static bool start_source(struct model_source *source, const char *form, const char *name,
                         size_t capacity)
{
    snprintf(source->name, sizeof source->name, form, name);
    for (char *at = source->name; *at; at++)
        *at = (char)(*at == '-' ? '_' : *at >= 'A' && *at <= 'Z' ? *at | ' ' : *at);
    source->figures = calloc(capacity + 1, sizeof *source->figures);
    if (!source->figures)
        return fail_memory(&model.fault);
    for (; source != &model.common && source->figure_count < model.common.figure_count;
         source->figure_count++)
        source->figures[source->figure_count] = model.common.figures[source->figure_count];
    return true;
}

static bool read_file(struct model_source *source, const struct embedded *file)
{
    static const char *const file_words[] = {"usual", NULL};
    bool ok = start_source(source, "%s_figures", file->name, MODEL_MAX_FIGURES) &&
              sql_file_parse(file->name, file->text, file_words, &source->file, &model.fault);
    for (const char *at = source->file.body; ok && *token_at(at).start;)
        ok = add_select(source, token_at(at), &at);
    return ok;
}

// The tables of tasks share their time, and summaries have it only under selected_tasks.
static bool add_time_of(const struct table *table)
{
    struct model_source *source = &model.sources[model.count++];
    char base[sizeof source->name];
    snprintf(base, sizeof base, "selected_%s", table_is_of_tasks(table) ? "tasks" : table->name);
    return start_source(source, "observed_%s", table->name, model.common.figure_count) &&
           add_part(source, base, "");
}

static void read_model(void)
{
    bool ok = queries_model.count <= MAX_SOURCES || fail(&model.fault, "the model is too large");
    for (const struct embedded *file = queries_model.files; ok && file->name; file++)
        ok = strcmp(file->name, COMMON_FILE) != 0 || read_file(&model.common, file);
    for (const struct embedded *file = queries_model.files; ok && file->name; file++)
        ok = strcmp(file->name, COMMON_FILE) == 0 || read_file(&model.sources[model.count++], file);
    model.file_count = model.count;
    for (size_t i = 0; ok && i < TABLE_COUNT; i++)
        ok = add_time_of(tables[i]);
    model.is_sound = ok;
}

static void need_model(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_model);
}

bool model_check(struct error *error)
{
    need_model();
    if (!model.is_sound)
        *error = model.fault;
    return model.is_sound;
}

const struct model_source *model_source_at(size_t position)
{
    need_model();
    return position < model.file_count ? &model.sources[position] : NULL;
}

const struct model_source *model_source_named(const char *name, size_t length)
{
    need_model();
    for (const struct model_source *at = model.sources; name && at < model.sources + model.count;
         at++)
        if (length < sizeof at->name && !at->name[length] &&
            sqlite3_strnicmp(at->name, name, (int)length) == 0)
            return at;
    return NULL;
}

const struct figure *model_common_figure(const char *name)
{
    need_model();
    return find(&model.common, name, strlen(name));
}

// NOLINTNEXTLINE(misc-no-recursion): each figure is entered once.
void figure_set_add(struct figure_set *set, const struct model_source *source,
                    const struct figure *figure)
{
    if (set->has[figure - source->figures])
        return;
    set->has[figure - source->figures] = true;
    const char *const texts[] = {figure->formula, figure_attribute(figure, "within")};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        for (struct token token = token_at(texts[i] ? texts[i] : ""); *token.start;
             token = token_at(token.end)) {
            const struct figure *term = model_figure(source, token.name, (size_t)token.name_length);
            if (term && term->adds != ADD_KEY)
                figure_set_add(set, source, term);
        }
    }
}

unsigned figure_set_parts(const struct figure_set *set, const struct model_source *source)
{
    unsigned parts = 0;
    for (size_t i = 0; i < source->figure_count; i++) {
        const struct figure *figure = &source->figures[i];
        if (!set->has[i] || figure->adds == ADD_KEY || figure->kind == FIGURE_LABEL ||
            figure->is_common)
            continue;
        for (size_t part = 0; part < source->part_count; part++)
            parts |= figure->sql[part] ? 1U << part : 0;
    }
    return parts;
}

unsigned figure_parts(const struct model_source *source, const struct figure *figure)
{
    struct figure_set set = {0};
    figure_set_add(&set, source, figure);
    return figure_set_parts(&set, source);
}
