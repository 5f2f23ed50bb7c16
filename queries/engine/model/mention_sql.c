// The parts are put together and grouped. Formulas then follow in steps, each after those that it
// needs, and the last step rounds.
#include "queries/engine/model/mention_sql.h"

#include "queries/engine/memo/memo.h"
#include "queries/engine/model/observed.h"
#include "queries/engine/sql/token.h"

#include <math.h>
#include <stdlib.h>

#define EACH_NEEDED(figure, mention)                                                          \
    for (const struct figure *(figure) = (mention)->source->figures;                          \
         (figure) < (mention)->source->figures + (mention)->source->figure_count; (figure)++) \
        if ((mention)->needed.has[(figure) - (mention)->source->figures])

// A first or last value is found as text, behind so many characters of its time.
#define IN_ORDER "printf('" MEMO_ORDER_FORMAT "', placed_epoch) || "
enum {
    ORDER_LENGTH = 16
};

static const struct figure *term_at(const struct mention *mention, struct token token)
{
    // A field may have a figure's name, but is written in capitals.
    const bool is_figure = token.name && *token.name >= 'a' && *token_at(token.end).start != '(';
    return is_figure ? model_figure(mention->source, token.name, (size_t)token.name_length) : NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): a figure builds on others of its part.
static void append_expression(sqlite3_str *sql, const struct mention *mention, size_t part,
                              const struct figure *figure, const char *text)
{
    const char *copied = text;
    for (struct token token = token_at(text); *token.start; token = token_at(token.end)) {
        const struct figure *term = term_at(mention, token);
        if (!term || term == figure || !term->sql[part] || strcmp(term->sql[part], term->name) == 0)
            continue;
        sqlite3_str_appendf(sql, "%.*s(", (int)(token.start - copied), copied);
        append_expression(sql, mention, part, term, term->sql[part]);
        sqlite3_str_appendall(sql, ")");
        copied = token.end;
    }
    sqlite3_str_appendall(sql, copied);
}

void append_over_row(sqlite3_str *sql, const struct model_source *source, size_t part,
                     const char *text)
{
    append_expression(sql, &(struct mention){.source = source}, part, NULL, text);
}

static bool is_own_period(const struct mention *mention, const struct figure *figure)
{
    return mention->has_own_periods && strcmp(figure->name, "period") == 0;
}

bool is_grouped_by(const struct mention *mention, const struct figure *figure)
{
    return figure->adds == ADD_KEY && !is_own_period(mention, figure);
}

static const char *text_in(const struct mention *mention, size_t part, const struct figure *figure,
                           const struct selection *selection)
{
    if (!is_own_period(mention, figure) && strcmp(figure->name, "own_period") != 0)
        return figure->sql[part];
    if (selection->by.grain > GRAIN_TOTAL)
        return "period";
    return selection->written    ? "stamp"
           : selection->has_from ? "max(covers_from, selected_from)"
                                 : "covers_from";
}

// A count that another part of the same records has is zero here. One of other records is unknown.
static const char *filling(const struct mention *mention, size_t part, const struct figure *figure)
{
    const struct model_source *source = mention->source;
    for (size_t other = 0; figure->adds == ADD_SUM && other < source->part_count; other++)
        if (figure->sql[other] && covering_table(source->parts[other].base.table) ==
                                      covering_table(source->parts[part].base.table))
            return "0";
    return "NULL";
}

static void append_row(sqlite3_str *sql, const struct mention *mention, size_t part, bool is_idle,
                       const struct selection *selection)
{
    const char *separator = "SELECT ";
    EACH_NEEDED(figure, mention)
    {
        if (figure->formula)
            continue;
        const bool is_known = !is_idle || (figure->is_common && !figure_attribute(figure, "with"));
        const char *text = is_known ? text_in(mention, part, figure, selection) : NULL;
        const bool is_ordered = text && (figure->adds == ADD_FIRST || figure->adds == ADD_LAST);
        sqlite3_str_appendf(sql, "%s%s", separator, is_ordered ? IN_ORDER "(" : "");
        append_expression(sql, mention, part, figure, text ? text : filling(mention, part, figure));
        sqlite3_str_appendf(sql, "%s AS %s", is_ordered ? ")" : "", figure->name);
        separator = ",\n    ";
    }
    sqlite3_str_appendall(sql, *separator == 'S' ? "SELECT 1" : "");
}

void append_figure(sqlite3_str *sql, const struct mention *mention, size_t part,
                   const struct figure *figure, const struct selection *selection)
{
    const char *text = text_in(mention, part, figure, selection);
    append_expression(sql, mention, part, figure, text ? text : filling(mention, part, figure));
}

void append_part_from(sqlite3_str *sql, const struct mention *mention, size_t part)
{
    const struct model_part *own = &mention->source->parts[part];
    sqlite3_str_appendf(sql, "\n  FROM %s%s", own->base.name, *own->condition ? " " : "");
    append_expression(sql, mention, part, NULL, own->condition);
}

void append_part(sqlite3_str *sql, const struct mention *mention, size_t part,
                 const struct selection *selection)
{
    if (mention->remembered[part]) {
        sqlite3_str_appendall(sql, mention->remembered[part]);
        return;
    }
    append_row(sql, mention, part, false, selection);
    append_part_from(sql, mention, part);
    sqlite3_str_appendall(sql, mention->is_empty ? " LIMIT 0" : "");
}

// The first part that shares its time with the first of these.
static size_t timing_part(const struct mention *mention, unsigned parts)
{
    const struct model_part *all = mention->source->parts;
    const struct table *table =
        covering_table(all[__builtin_ctz(parts ? parts : mention->parts)].base.table);
    size_t part = 0;
    while (covering_table(all[part].base.table) != table)
        part++;
    return part;
}

// A rate is over the time of the trace that it counts from.
static size_t timing_of(const struct mention *mention, const struct figure *figure)
{
    return timing_part(mention, figure_parts(mention->source, figure));
}

static bool reads_time(const struct mention *mention, const struct figure *figure)
{
    if (figure->adds == ADD_OBSERVED)
        return mention->read.has[figure - mention->source->figures];
    return figure->formula && sql_uses(figure->formula, "covered_secs");
}

unsigned mention_timed_parts(const struct mention *mention)
{
    unsigned parts = 0;
    EACH_NEEDED(figure, mention)
    parts |= reads_time(mention, figure) ? 1U << timing_of(mention, figure) : 0;
    return parts;
}

unsigned mention_observed_by(const struct mention *mention)
{
    unsigned by = mention_needs(mention, "complete_pct") ? OBSERVED_WITH_COMPLETENESS : 0;
    for (unsigned i = 0; i < OBSERVED_DIMENSION_COUNT; i++)
        by |= mention_needs(mention, observed_dimensions[i]) ? 1U << i : 0;
    if (mention->has_own_periods)
        by &= ~(unsigned)OBSERVED_BY_PERIOD;
    return by;
}

static struct observed_name observed_for(const struct mention *mention, size_t part)
{
    return observed_name(mention->source->parts[part].base.table, mention_observed_by(mention));
}

static unsigned idle_parts_of(const struct mention *mention)
{
    return mention->has_idle_rows ? mention_timed_parts(mention) : 0;
}

bool mention_is_of_time_alone(const struct mention *mention)
{
    return idle_parts_of(mention) && !figure_set_parts(&mention->needed, mention->source) &&
           !mention_needs(mention, "first_seen") && !mention_needs(mention, "last_seen");
}

static void append_rows(sqlite3_str *sql, const struct mention *mention,
                        const struct selection *selection)
{
    const unsigned idle_parts = idle_parts_of(mention);
    const bool is_time_alone = mention_is_of_time_alone(mention);
    const char *separator = "";
    for (size_t part = 0; part < mention->source->part_count; part++) {
        if (mention->parts >> part & 1 && !is_time_alone) {
            sqlite3_str_appendall(sql, separator);
            const bool is_narrowed =
                selection->only.dimension && mention_needs(mention, selection->only.dimension);
            sqlite3_str_appendall(sql, is_narrowed ? "SELECT * FROM (" : "");
            append_part(sql, mention, part, selection);
            sqlite3_str_appendf(
                sql, is_narrowed ? ") WHERE %s IN (SELECT value FROM json_each(:only))" : "",
                selection->only.dimension);
            separator = "\n  UNION ALL\n  ";
        }
        if (idle_parts >> part & 1 &&
            (is_time_alone || can_be_idle(mention->source->parts[part].base.table))) {
            sqlite3_str_appendall(sql, separator);
            append_row(sql, mention, part, true, selection);
            sqlite3_str_appendf(sql, "\n  FROM %s", observed_for(mention, part).text);
            separator = "\n  UNION ALL\n  ";
        }
    }
}

static void append_total(sqlite3_str *sql, const struct mention *mention,
                         const struct figure *figure, bool is_of_one_row)
{
    const char *name = figure->name;
    if (figure->adds == ADD_FIRST || figure->adds == ADD_LAST)
        sqlite3_str_appendf(sql, "substr(%s(%s), %d)%s",
                            is_of_one_row              ? ""
                            : figure->adds == ADD_LAST ? "max"
                                                       : "min",
                            name, ORDER_LENGTH + 1, figure->kind == FIGURE_LABEL ? "" : " + 0");
    else if (is_grouped_by(mention, figure) || is_of_one_row)
        sqlite3_str_appendall(sql, name);
    else if (figure->adds == ADD_SAME)
        sqlite3_str_appendf(sql, "iif(min(%s) < max(%s), '*', min(%s))", name, name, name);
    else if (figure->adds == ADD_DISTINCT)
        sqlite3_str_appendf(sql, "%s(DISTINCT %s)",
                            figure->kind == FIGURE_LABEL ? "group_concat" : "count", name);
    else
        sqlite3_str_appendf(sql, "%s(%s)",
                            figure->adds == ADD_KEY ? "min" : adding_name(figure->adds), name);
    sqlite3_str_appendf(sql, is_grouped_by(mention, figure) ? "" : " AS %s", name);
}

bool mention_has_one_part(const struct mention *mention)
{
    const int part = __builtin_ctz(mention->parts);
    const unsigned idle_parts = idle_parts_of(mention);
    return (mention->parts | idle_parts) == 1U << part &&
           !(idle_parts && can_be_idle(mention->source->parts[part].base.table));
}

static void append_grouping(sqlite3_str *sql, const struct mention *mention)
{
    const bool is_done =
        mention_has_one_part(mention) && mention->remembered[__builtin_ctz(mention->parts)];
    const char *separator = "SELECT ";
    EACH_NEEDED(figure, mention)
    {
        if (figure->formula)
            continue;
        sqlite3_str_appendall(sql, separator);
        append_total(sql, mention, figure, is_done);
        separator = ", ";
    }
    sqlite3_str_appendf(sql, "%s\n  FROM %s_rows", *separator == 'S' ? "SELECT 1" : "",
                        mention->name);
    if (is_done) { // The limit has SQLite store the rows, so that it can index them for a join.
        sqlite3_str_appendall(sql, mention->is_read_once ? "" : " LIMIT -1 OFFSET 0");
        return;
    }
    separator = " GROUP BY ";
    EACH_NEEDED(figure, mention)
    {
        if (!is_grouped_by(mention, figure))
            continue;
        sqlite3_str_appendf(sql, "%s%s", separator, figure->name);
        separator = ", ";
    }
    sqlite3_str_appendall(sql, *separator == ' ' ? " GROUP BY ''" : "");
}

static void append_time_joins(sqlite3_str *sql, const struct mention *mention)
{
    const unsigned parts = mention_timed_parts(mention);
    const unsigned by = mention_observed_by(mention);
    for (size_t part = 0; part < mention->source->part_count; part++) {
        if (!(parts >> part & 1))
            continue;
        sqlite3_str_appendf(sql, "\n  LEFT JOIN (SELECT covered_secs AS covered_secs_%d",
                            (int)part);
        sqlite3_str_appendf(
            sql, by & OBSERVED_WITH_COMPLETENESS ? ", complete_pct AS complete_pct_%d" : "",
            (int)part);
        for (unsigned i = 0; i < OBSERVED_DIMENSION_COUNT; i++)
            sqlite3_str_appendf(sql, by >> i & 1 ? ", %s AS by_%d_%u" : "", observed_dimensions[i],
                                (int)part, i);
        sqlite3_str_appendf(sql, " FROM %s) ON 1", observed_for(mention, part).text);
        for (unsigned i = 0; i < OBSERVED_DIMENSION_COUNT; i++) {
            sqlite3_str_appendf(sql, by >> i & 1 ? " AND by_%d_%u = %s" : "", (int)part, i,
                                observed_dimensions[i]);
        }
    }
}

// 0 for what the grouping gives. `known` has those that have been worked out, by figure.
static int step_of(const struct mention *mention, // NOLINT(misc-no-recursion)
                   const struct figure *figure, int known[MODEL_MAX_FIGURES])
{
    int *own = &known[figure - mention->source->figures];
    if (*own)
        return *own;
    int step = figure->formula != NULL;
    for (struct token token = token_at(step ? figure->formula : ""); *token.start;
         token = token_at(token.end)) {
        const struct figure *term = term_at(mention, token);
        const int after = term && term->adds > ADD_OBSERVED ? step_of(mention, term, known) + 1 : 0;
        step = after > step ? after : step;
    }
    return *own = step;
}

static void append_terms(sqlite3_str *sql, const struct mention *mention,
                         const struct figure *figure, const char *text, const char *end)
{
    for (struct token token = token_at(text); token.start < end; token = token_at(token.end)) {
        const struct figure *term = term_at(mention, token);
        if (!term || term->adds != ADD_OBSERVED)
            continue;
        sqlite3_str_appendf(sql, "%.*s_%d", (int)(token.end - text), text,
                            (int)timing_of(mention, figure));
        text = token.end;
    }
    sqlite3_str_append(sql, text, (int)(end - text));
}

static void append_share(sqlite3_str *sql, const struct mention *mention,
                         const struct figure *share)
{
    const char *within = figure_attribute(share, "within");
    const char *separator = "PARTITION BY ";
    sqlite3_str_appendf(sql, "100.0 * (%s) / nullif(sum(%s) OVER (", share->formula,
                        share->formula);
    EACH_NEEDED(figure, mention)
    {
        if (is_own_period(mention, figure) ||
            (strcmp(figure->name, "period") != 0 && !(within && sql_uses(within, figure->name))))
            continue;
        sqlite3_str_appendf(sql, "%s%s", separator, figure->name);
        separator = ", ";
    }
    sqlite3_str_appendall(sql, "), 0)");
}

static void append_formula(sqlite3_str *sql, const struct mention *mention,
                           const struct figure *figure)
{
    const char *text = figure->formula;
    const char *end = text + strlen(text);
    const struct token slash = token_outside_brackets(text, "/");
    if (figure->adds == ADD_SHARE) {
        append_share(sql, mention, figure);
    } else if (figure->adds == ADD_RATIO) {
        sqlite3_str_appendall(sql, "1.0 * ");
        append_terms(sql, mention, figure, text, slash.start);
        sqlite3_str_appendall(sql, "/ nullif(");
        append_terms(sql, mention, figure, token_at(slash.end).start, end);
        sqlite3_str_appendall(sql, ", 0)");
    } else {
        append_terms(sql, mention, figure, text, end);
    }
}

// Negative if it is not rounded.
static int decimals_of(const struct figure *figure)
{
    const char *stated = figure_attribute(figure, "decimals");
    if (stated)
        return (int)strtol(stated, NULL, 10);
    return figure->kind != FIGURE_STEP && (figure->adds == ADD_RATIO ||
                                           sql_uses("_pct _mb", unit_of(figure->name)->suffix))
               ? 2
               : -1;
}

// SQLite's releases differ in how round() takes a tie to some decimals, and it is slow. The nudge
// keeps errors of arithmetic from deciding one.
static void append_rounding(sqlite3_str *sql, const struct mention *mention, int step)
{
    const char *separator = "SELECT ";
    EACH_NEEDED(figure, mention)
    {
        if (!mention->read.has[figure - mention->source->figures])
            continue;
        const int scale = (int)lround(pow(10, decimals_of(figure)));
        sqlite3_str_appendall(sql, separator);
        const char *name = figure->name;
        // A slow rate keeps more decimals, or it would read as none at all.
        if (scale && strstr(name, "_per_sec"))
            sqlite3_str_appendf(sql, "CASE WHEN %s * %d < 0.5 THEN round(%s * 1e9) / 1e9 ELSE ",
                                name, scale, name);
        sqlite3_str_appendf(sql, scale ? "round(%s * %d + 0.0000001) / %d%s AS %s" : "%s", name,
                            scale, scale, strstr(name, "_per_sec") ? " END" : "", name);
        separator = ",\n    ";
    }
    sqlite3_str_appendf(sql, "%s\n  FROM %s_step%d", *separator == 'S' ? "SELECT 1" : "",
                        mention->name, step);
}

void append_mention(sqlite3_str *sql, const struct mention *mention,
                    const struct selection *selection)
{
    const char *name = mention->name;
    sqlite3_str_appendf(sql, "%s_rows AS (\n  ", name);
    append_rows(sql, mention, selection);
    sqlite3_str_appendf(sql, "),\n%s_step0 AS (\n  ", name);
    append_grouping(sql, mention);

    int steps[MODEL_MAX_FIGURES] = {0};
    int last_step = 0;
    EACH_NEEDED(figure, mention)
    last_step =
        step_of(mention, figure, steps) > last_step ? step_of(mention, figure, steps) : last_step;
    for (int step = 1; step <= last_step; step++) {
        sqlite3_str_appendf(sql, "),\n%s_step%d AS (\n  SELECT *", name, step);
        EACH_NEEDED(figure, mention)
        {
            if (step_of(mention, figure, steps) != step ||
                (figure->adds == ADD_OBSERVED && !reads_time(mention, figure)))
                continue;
            sqlite3_str_appendall(sql, ",\n    ");
            append_formula(sql, mention, figure);
            sqlite3_str_appendf(sql, " AS %s", figure->name);
        }
        sqlite3_str_appendf(sql, "\n  FROM %s_step%d", name, step - 1);
        if (step == 1)
            append_time_joins(sql, mention);
        // Or SQLite would work a deep formula's terms out anew at each use.
        sqlite3_str_appendall(sql, last_step > 2 && step < last_step ? " LIMIT -1 OFFSET 0" : "");
    }
    sqlite3_str_appendf(sql, "),\n%s AS (\n  ", name);
    append_rounding(sql, mention, last_step);
    sqlite3_str_appendall(sql, ")");
}
