#include "queries/engine/check/general/judgement.h"

#include "parsers/base/array.h"
#include "parsers/base/span.h"

#include <stdio.h>
#include <stdlib.h>

const char *const fault_kind_names[FAULT_KIND_COUNT] = {"failures", "levels", "times", "costs"};

enum {
    USUAL_FLOOR = 100
};

static bool take_word(const char **text, char word[WORD_SIZE])
{
    *text += strspn(*text, " ");
    const size_t length = strcspn(*text, " [");
    snprintf(word, WORD_SIZE, "%.*s", (int)length, *text);
    *text += length;
    return length > 0;
}

static void name_object(struct judgement *judgement)
{
    if (!*judgement->called && *judgement->key)
        snprintf(judgement->called, WORD_SIZE, "%s",
                 strcmp(judgement->key, "pool") == 0      ? "buffer pool %"
                 : strcmp(judgement->key, "pageset") == 0 ? "page set %"
                                                          : "%");
    for (char *at = judgement->called; (at = strchr(at, '_'));)
        *at = ' ';
}

// What the measure does not say for itself is as for the one above it.
static void take_after(struct judgement *judgement, const struct judgement *above)
{
    memcpy(judgement->key, above->key, WORD_SIZE);
    memcpy(judgement->called, above->called, WORD_SIZE);
    judgement->advice = judgement->advice ? judgement->advice : above->advice;
    judgement->report = judgement->report ? judgement->report : above->report;
    judgement->causes = judgement->causes ? judgement->causes : above->causes;
}

static bool set_number(struct judgement *judgement, const char *key, const char *word)
{
    static const char *const keys[] = {"bound", "critical", "floor", "least"};
    double *const numbers[] = {&judgement->bound, &judgement->critical, &judgement->floor,
                               &judgement->least};
    char *end = NULL;
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(key, keys[i]) == 0)
            *numbers[i] = strtod(word, &end);
    return end && end > word && !*end;
}

// docs/contributing.md gives the form of the line.
static bool read_line(struct judgement *judgement, const struct judgement *above, const char *text)
{
    char word[WORD_SIZE];
    for (char key[WORD_SIZE]; take_word(&text, key);) {
        if (strcmp(key, "likewise") == 0 && above->source == judgement->source)
            take_after(judgement, above);
        else if (strcmp(key, "calls") == 0)
            judgement->counts_calls = true;
        else if (strcmp(key, "flowing") == 0)
            judgement->needs_flow = true;
        else if (strcmp(key, "per") == 0)
            take_word(&text, judgement->base);
        else if (strcmp(key, "of") == 0)
            take_word(&text, judgement->key);
        else if (strcmp(key, "called") == 0)
            take_word(&text, judgement->called);
        else if (!take_word(&text, word) || !set_number(judgement, key, word))
            return false;
    }
    name_object(judgement);
    text += *text == '[';
    snprintf(judgement->origin, sizeof judgement->origin, "%.*s", (int)strcspn(text, "]"), text);
    return *judgement->called && *judgement->origin && judgement->bound >= 0;
}

static struct judgement defaults_for(const struct model_source *source, const struct figure *figure)
{
    struct judgement judgement = {source,
                                  figure,
                                  FAULT_FAILURE,
                                  .advice = figure_attribute(figure, "advice"),
                                  .report = figure_attribute(figure, "report"),
                                  .causes = figure_attribute(figure, "symptom-of"),
                                  .bound = -1,
                                  .floor = 1,
                                  .least = -1};
    const char *base = NULL;
    if (figure->kind == FIGURE_LEVEL) {
        judgement.kind = FAULT_LEVEL;
        base = figure_attribute(figure, "limit");
    } else if (figure->kind == FIGURE_COST) {
        const bool is_time = strcmp(unit_of(figure->name)->suffix, "_us") == 0;
        judgement.kind = is_time && !strstr(figure->name, "cpu") ? FAULT_TIME : FAULT_COST;
        judgement.floor = USUAL_FLOOR;
        base = figure->adds == ADD_RATIO ? strrchr(figure->formula, '/') + 1 : NULL;
    }
    if (base)
        take_word(&base, judgement.base);
    snprintf(judgement.meaning, sizeof judgement.meaning, "%.*s",
             (int)strcspn(figure->meaning, ";.:"), figure->meaning);
    return judgement;
}

// Measures of one name share a setting if they have one bound.
static void name_setting(struct judgement *judgement, const struct judgements *earlier)
{
    const char *source = judgement->source->name;
    bool is_taken = false;
    for (size_t i = 0; i < earlier->count; i++) {
        const struct judgement *other = &earlier->items[i];
        is_taken |= other->kind == judgement->kind && other->bound != judgement->bound &&
                    strcmp(other->setting, judgement->figure->name) == 0;
    }
    snprintf(judgement->setting, sizeof judgement->setting, "%.*s%s",
             is_taken ? (int)(strrchr(source, '_') + 1 - source) : 0, source,
             judgement->figure->name);
    const bool is_share = judgement->kind == FAULT_FAILURE && *judgement->base;
    snprintf(judgement->setting_meaning, sizeof judgement->setting_meaning, "%s%s; more trips it.",
             judgement->meaning,
             judgement->kind == FAULT_LEVEL ? ", as a percentage of its limit"
             : is_share                     ? ", as a percentage of the attempts"
                                            : "");
}

bool judgements_go_together(const struct judgement *one, const struct judgement *other)
{
    return one->source == other->source && strcmp(one->key, other->key) == 0;
}

static bool add_judgement(struct judgements *judgements, const struct model_source *source,
                          const struct figure *figure, struct judgement *above, struct error *error)
{
    struct judgement judgement = defaults_for(source, figure);
    if (!read_line(&judgement, above, figure_attribute(figure, "judge")) || !judgement.advice ||
        !judgement.report || (judgement.kind != FAULT_FAILURE && !*judgement.base))
        return fail(error,
                    "%s of %s: a judged measure needs an object, a bound with its origin,"
                    " advice, a report, and a limit or events",
                    figure->name, source->name);
    if (judgement.least < 0)
        judgement.least = judgement.bound / 10;
    name_setting(&judgement, judgements);
    *above = judgement;
    if (!ARRAY_RESERVE(judgements->items, judgements->capacity, judgements->count + 1))
        return fail_memory(error);
    size_t place = judgements->count;
    for (size_t i = 0; i < judgements->count; i++)
        if (judgements_go_together(&judgements->items[i], &judgement))
            place = i + 1;
    memmove(judgements->items + place + 1, judgements->items + place,
            (judgements->count++ - place) * sizeof judgement);
    judgements->items[place] = judgement;
    return true;
}

bool judgements_read(struct judgements *judgements, struct error *error)
{
    bool ok = model_check(error);
    struct judgement above = {0};
    const struct model_source *source;
    for (size_t position = 0; ok && (source = model_source_at(position)); position++)
        for (size_t i = 0; ok && i < source->figure_count; i++)
            ok = !figure_attribute(&source->figures[i], "judge") ||
                 add_judgement(judgements, source, &source->figures[i], &above, error);
    return ok;
}
