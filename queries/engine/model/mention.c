#include "queries/engine/model/mention.h"

#include "queries/engine/sql/token.h"

#include <stdio.h>

static const struct model_source *source_of(struct token token)
{
    return model_source_named(token.name, (size_t)token.name_length);
}

const struct model_source *next_model_source(const char **rest)
{
    for (struct token token = token_at(*rest); *token.start; token = token_at(token.end)) {
        *rest = token.end;
        if (source_of(token))
            return source_of(token);
    }
    return NULL;
}

// Whether the statement defines a table of that name for itself.
static bool is_defined(const char *select, const struct model_source *source)
{
    for (const char *at = select; *at;) {
        const struct model_source *found = next_model_source(&at);
        const struct token next = token_at(at);
        const struct token after = token_at(next.end);
        if (found == source && (*next.start == '(' ||
                                (token_is(next, "AS") &&
                                 (*after.start == '(' || token_is_any(after, "NOT MATERIALIZED")))))
            return true;
        if (!found)
            break;
    }
    return false;
}

static bool is_alias(struct token token)
{
    return token.name && !token_is_any(token, "WHERE GROUP HAVING WINDOW ORDER LIMIT UNION EXCEPT "
                                              "INTERSECT JOIN LEFT RIGHT FULL INNER CROSS NATURAL "
                                              "ON USING");
}

static void add_mention(struct mentions *mentions, const struct model_source *source,
                        struct token next, sqlite3_str *sql)
{
    int earlier = 0;
    for (size_t i = 0; i < mentions->count; i++)
        earlier += mentions->at[i].source == source;
    struct mention *mention = &mentions->at[mentions->count++];
    *mention = (struct mention){.source = source};
    snprintf(mention->name, sizeof mention->name, earlier ? "%s_%d" : "%s", source->name,
             earlier + 1);
    sqlite3_str_appendf(sql, earlier && !is_alias(next) ? "%s AS %s" : "%s", mention->name,
                        source->name);
}

char *mentions_find(const char *select, struct mentions *mentions, struct error *error)
{
    sqlite3_str *sql = sqlite3_str_new(NULL);
    const char *copied = select;
    bool ok = model_check(error);
    struct token before = token_at(select);
    for (struct token token = token_at(before.end); ok && *token.start;
         before = token, token = token_at(token.end)) {
        const bool may_be_table = token_is_any(before, "FROM JOIN") || *before.start == ',';
        const struct model_source *source = may_be_table ? source_of(token) : NULL;
        if (!source || *token_at(token.end).start == '.' || is_defined(select, source))
            continue;
        ok = mentions->count < MAX_MENTIONS ||
             fail(error, "it reads the model's sources more than %d times", MAX_MENTIONS);
        sqlite3_str_append(sql, copied, (int)(token.start - copied));
        copied = token.end;
        if (ok)
            add_mention(mentions, source, token_at(token.end), sql);
    }
    sqlite3_str_appendall(sql, copied);
    char *text = sqlite3_str_finish(sql);
    if (ok && (text || fail_memory(error)))
        return text;
    sqlite3_free(text);
    return NULL;
}

// Whether the statement brings rows together by their period, which then has to be alike in all.
static bool shares_periods(const char *select)
{
    bool is_matching = false;
    for (struct token token = token_at(select); *token.start; token = token_at(token.end)) {
        if (token_is_any(token, "GROUP PARTITION USING ON WHERE DISTINCT"))
            is_matching = true;
        else if (token_is_any(token, "SELECT ORDER"))
            is_matching = false;
        if (token_is(token, "NATURAL") || (is_matching && token_is(token, "period")))
            return true;
    }
    return false;
}

// A commit has no queue. So where the rows are about chosen queues, it is in none of them.
static bool is_left_out(const struct mention *mention, size_t part,
                        const struct selection *selection)
{
    const struct model_source *source = mention->source;
    if (!source_filters_by_queues(&source->parts[part].base, selection))
        return false;
    for (size_t i = 0; i < source->figure_count; i++) {
        const struct figure *figure = &source->figures[i];
        if (mention->needed.has[i] && figure->adds == ADD_KEY && figure->is_common &&
            !figure->sql[part])
            return true;
    }
    return selection->drops_commits;
}

static bool is_only_by_time_and_system(const struct mention *mention)
{
    for (size_t i = 0; i < mention->source->figure_count; i++) {
        const struct figure *figure = &mention->source->figures[i];
        if (mention->needed.has[i] && figure->adds == ADD_KEY &&
            (!figure->is_common || figure_attribute(figure, "with")))
            return false;
    }
    return true;
}

void mention_settle(struct mention *mention, const char *select, const struct selection *selection)
{
    const struct model_source *source = mention->source;
    for (size_t i = 0; i < source->figure_count; i++)
        if (mention->read.has[i])
            figure_set_add(&mention->needed, source, &source->figures[i]);
    if (mention_needs(mention, "own_period"))
        figure_set_add(&mention->needed, source, model_figure(source, "period", strlen("period")));
    mention->has_own_periods = selection->by.grain <= GRAIN_TOTAL && !shares_periods(select);

    const unsigned measured = figure_set_parts(&mention->needed, source);
    const unsigned wanted = measured ? measured : 1;
    bool can_filter = true;
    for (size_t part = 0; part < source->part_count; part++) {
        if (wanted >> part & 1 && !is_left_out(mention, part, selection))
            mention->parts |= 1U << part;
        if (wanted >> part & 1)
            can_filter &= !source_unfilterable(&source->parts[part].base, selection);
    }
    mention->is_empty = !mention->parts;
    if (mention->is_empty)
        mention->parts = wanted & -wanted;
    mention->has_idle_rows = can_filter && !mention->is_empty &&
                             mention_needs(mention, "covered_secs") &&
                             is_only_by_time_and_system(mention);
}

struct figure_set figures_named(const char *sql, const struct model_source *source)
{
    struct figure_set set = {0};
    bool is_label = false;
    for (struct token token = token_at(sql); *token.start; token = token_at(token.end)) {
        const struct figure *figure = model_figure(source, token.name, (size_t)token.name_length);
        if (figure && !is_label)
            figure_set_add(&set, source, figure);
        is_label = token_is(token, "AS");
    }
    return set;
}

char *names_with_bases(const char *sql)
{
    char *names = sql_names(sql);
    const struct model_source *source;
    for (const char *rest = sql; names && (source = next_model_source(&rest));) {
        const struct figure_set set = figures_named(sql, source);
        const unsigned parts = figure_set_parts(&set, source);
        for (size_t part = 0; names && part < source->part_count; part++)
            if ((parts ? parts : 1) >> part & 1)
                names = sqlite3_mprintf("%z%s ", names, source->parts[part].base.name);
    }
    return names;
}
