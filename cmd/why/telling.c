#include "cmd/why/telling.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void add_step(struct waterfall *waterfall, const struct explanation *explanation,
                     sqlite3_str *label, double value, bool is_level)
{
    struct waterfall_step *step = &waterfall->steps[waterfall->count++];
    *step = (struct waterfall_step){.value = value, .is_level = is_level};
    snprintf(step->label, sizeof step->label, "%s", text_of(label));
    sqlite3_str_reset(label);
    sqlite3_str_appendall(label, is_level ? "" : value < 0 ? "−" : "+");
    append_measured(label, explanation, is_level ? value : fabs(value));
    snprintf(step->reading, sizeof step->reading, "%s", text_of(label));
    sqlite3_str_reset(label);
}

// Volume and unit cost have a step each, unless one is slight.
static void fill_waterfall(struct waterfall *waterfall, const struct explanation *explanation)
{
    const struct sums *total = &explanation->sides.total;
    const bool is_ratio = explanation->cells.shape == SHAPE_RATIO;
    sqlite3_str *label = sqlite3_str_new(NULL);
    double rest = change_of(total);
    sqlite3_str_appendall(label, "Baseline");
    add_step(waterfall, explanation, label, total->before, true);
    for (size_t i = 0; i < explanation->causes.count; i++) {
        const struct cause *cause = &explanation->causes.at[i];
        const double change = change_of(&cause->sums);
        const double parts[] = {cause->sums.from_volume, change - cause->sums.from_volume};
        const bool is_split = fmin(fabs(parts[0]), fabs(parts[1])) > 0.1 * fabs(change);
        for (int part = 0; part <= is_split; part++) {
            append_cause(label, explanation, cause);
            if (is_split)
                sqlite3_str_appendall(label, part       ? ": unit cost"
                                             : is_ratio ? ": mix"
                                                        : ": volume");
            add_step(waterfall, explanation, label, is_split ? parts[part] : change, false);
        }
        rest -= change;
    }
    if (fabs(rest) > 1e-9 * (fabs(total->before) + fabs(total->after))) {
        sqlite3_str_appendall(label, "unexplained");
        add_step(waterfall, explanation, label, rest, false);
    }
    sqlite3_str_appendall(label, "Current");
    add_step(waterfall, explanation, label, total->after, true);
    text_free(label);
}

bool write_explanation(const struct explanation *explanation, struct output *output,
                       struct error *error)
{
    sqlite3_str *text = sqlite3_str_new(NULL);
    append_explanation(text, explanation);
    char *const all = sqlite3_str_finish(text);
    bool ok = all || fail_memory(error);
    for (char *at = all, *end; ok && (end = strchr(at, '\n')); at = end + 1) {
        *end = '\0';
        ok = output_passage(output, &(struct passage){PASSAGE_PARAGRAPH, .text = at}, error);
    }
    sqlite3_free(all);
    if (!ok || explanation->causes.count == 0 || explanation->cells.shape == SHAPE_LEVEL)
        return ok;
    struct waterfall_step steps[2 * MOST_CAUSES + 3];
    struct waterfall waterfall = {{.kind = PASSAGE_WATERFALL}, steps, 0};
    fill_waterfall(&waterfall, explanation);
    return output_passage(output, &waterfall.passage, error);
}

static const struct column columns[] = {
    {"dimension", "What kind of thing the row is about; 'all' if everything changed alike.",
     .role = ROLE_KEY},
    {"name", "Its name.", .role = ROLE_KEY},
    {"baseline", "The measure in the baseline window. A count is given per second.",
     .role = ROLE_VALUE},
    {"current", "The measure in the current window.", .role = ROLE_VALUE},
    {"change", "Its part of the measure's change; for a peak, its own change.", .role = ROLE_VALUE},
    {"share_pct", "That part as a share of the whole change.", .role = ROLE_VALUE},
    {"from_volume", "The change that its volume alone makes, at the old unit cost.",
     .role = ROLE_VALUE},
    {"from_unit_cost", "The rest of its change.", .role = ROLE_VALUE},
    {"cause", "Rows of one number describe one change, so do not add them up.", .role = ROLE_KEY},
    {"within", "The other names that the row's figures are limited to.", .is_minor = true},
};

struct line {
    const struct cause *cause;
    const struct cause_name *part; // NULL for all.
    size_t number;
};

static const struct sums *sums_of(const struct line *line)
{
    return line->part ? &line->part->sums : &line->cause->sums;
}

static int by_change(const void *left, const void *right)
{
    const struct line *one = left;
    const struct line *other = right;
    const float sizes[] = {(float)fabs(change_of(sums_of(one))),
                           (float)fabs(change_of(sums_of(other)))};
    if (sizes[0] != sizes[1])
        return sizes[0] > sizes[1] ? -1 : 1;
    if (one->number != other->number)
        return one->number < other->number ? -1 : 1;
    return !one->part || (other->part && one->part < other->part) ? -1 : 1;
}

// A place that holds all of a cause adds nothing to its rows.
static bool has_row(const struct cells *cells, const struct cause_name *part)
{
    const char *dimension = dimension_name(cells, part->dimension);
    return part->role != PART_IS_WHOLE || !sql_uses("qsg qmgr structure", dimension);
}

static void append_within(sqlite3_str *out, const struct cells *cells, const struct line *line)
{
    const struct cause *cause = line->cause;
    sqlite3_str_appendall(out, cause->is_rest ? "what other causes leave" : "");
    for (const struct cause_name *part = cause->parts;
         line->part && part < cause->parts + cause->part_count; part++)
        if (part != line->part &&
            (part->role == PART_DEFINES || (part->role == PART_NARROWS && part < line->part)))
            sqlite3_str_appendf(out, "%s%s %s", sqlite3_str_length(out) ? ", " : "",
                                dimension_name(cells, part->dimension),
                                *part->name ? part->name : "(none)");
}

// To six digits of the row's largest figure, so that its parts still add up.
static bool write_line(const struct explanation *explanation, const struct line *line,
                       struct output *output, struct error *error)
{
    const struct cells *cells = &explanation->cells;
    const struct sums *sums = sums_of(line);
    double figures[] = {sums->amount[BASELINE], sums->amount[CURRENT], change_of(sums),
                        sums->from_volume};
    for (int side = 0; cells->shape == SHAPE_RATIO && side < SIDE_COUNT; side++)
        figures[side] = sums->volume[side] > 0 ? figures[side] / sums->volume[side] : NAN;
    const double largest = fmax(fmax(fabs(sums->before), fabs(sums->after)), 1e-9);
    const double scale = fmax(100, pow(10, 5 - floor(log10(largest))));
    struct value values[COUNT_OF(figures) + 1];
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        figures[i] = round(figures[i] * scale) + 0.0;
        values[i] = isnan(figures[i]) ? value_null() : value_real(figures[i] / scale);
    }
    values[4] = value_real((figures[2] - figures[3]) / scale);
    const struct sums *total = &explanation->sides.total;
    const bool adds_up = cells->shape != SHAPE_LEVEL;
    const bool has_share = adds_up && fabs(change_of(total)) > 1e-9 * fabs(total->before);
    sqlite3_str *within = sqlite3_str_new(NULL);
    append_within(within, cells, line);
    const struct value row[COUNT_OF(columns)] = {
        value_string(line->part ? dimension_name(cells, line->part->dimension) : "all"),
        value_string(!line->part         ? "*"
                     : *line->part->name ? line->part->name
                                         : "(none)"),
        values[0],
        values[1],
        values[2],
        has_share ? value_real(round(1e4 * change_of(sums) / change_of(total)) / 100 + 0.0)
                  : value_null(),
        adds_up ? values[3] : value_null(),
        adds_up ? values[4] : value_null(),
        value_integer((int64_t)line->number),
        value_string(sqlite3_str_value(within)),
    };
    const bool ok = output_row(output, row, error);
    text_free(within);
    return ok;
}

bool write_causes(const struct explanation *explanation, struct output *output, struct error *error)
{
    struct line lines[MOST_CAUSES * (MOST_PARTS + 1)];
    size_t count = 0;
    for (size_t i = 0; i < explanation->causes.count; i++) {
        const struct cause *cause = &explanation->causes.at[i];
        if (cause->part_count == 0 || cause->parts[0].role != PART_DEFINES)
            lines[count++] = (struct line){cause, NULL, i + 1};
        for (const struct cause_name *part = cause->parts; part < cause->parts + cause->part_count;
             part++)
            if (has_row(&explanation->cells, part))
                lines[count++] = (struct line){cause, part, i + 1};
    }
    qsort(lines, count, sizeof *lines, by_change);
    char title[160];
    const char *name = explanation->cells.measure.figure->name;
    snprintf(title, sizeof title, "Where did %s change%s?", name,
             explanation->cells.shape == SHAPE_COUNT ? ", per second" : "");
    const struct sheet sheet = {
        "why", title, "Overview", columns, COUNT_OF(columns), .use = SHEET_LISTED};
    bool ok = output_begin(output, &sheet, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = write_line(explanation, &lines[i], output, error);
    return ok && output_end(output, count ? NULL : "no cause was found", error);
}
