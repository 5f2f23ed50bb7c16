#include "queries/engine/check/finding.h"

#include "parsers/base/array.h"

#include <math.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

const char *const status_names[STATUS_COUNT] = {NULL,      "new",          "worse",
                                                "ongoing", "acknowledged", "resolved"};

const char *const impact_names[IMPACT_COUNT] = {"extra_cpu_us", "extra_wait_us", "failed_calls",
                                                "lost_messages"};

bool member_next(const char **list, char member[MEMBER_SIZE])
{
    *list += strspn(*list, ",");
    const size_t length = strcspn(*list, ",");
    const size_t kept = length < MEMBER_SIZE ? length : MEMBER_SIZE - 1;
    memcpy(member, *list, kept);
    member[kept] = '\0';
    *list += length;
    return length > 0;
}

bool has_member(const char *list, const char *member)
{
    for (char other[MEMBER_SIZE]; member_next(&list, other);)
        if (strcmp(other, member) == 0)
            return true;
    return false;
}

bool finding_is_shared(const struct finding *finding)
{
    return *finding->names[DIMENSION_QSG] && *finding->names[DIMENSION_STRUCTURE];
}

const char *finding_application(const struct finding *finding)
{
    return finding->blame ? finding->blame->names : finding->names[DIMENSION_APPLICATION];
}

static uint64_t hash_text(const char *text, uint64_t seed)
{
    return XXH3_64bits_withSeed(text, strlen(text) + 1, seed);
}

// Ids are stored, so this must never change. One starts with a letter, or a spreadsheet could take
// it for a number, and has no vowels, so that it spells nothing.
void finding_make_id(const struct finding *finding, char id[FINDING_ID_SIZE])
{
    static const char symbols[] = "bcdfghjkmnpqrstvwxz23456789";
    uint64_t hash = hash_text(finding->object, hash_text(finding->rule->file.name, 0));
    for (int i = DIMENSION_QSG; i < FINDING_NAME_COUNT; i++)
        hash = hash_text(i == DIMENSION_QMGR && finding_is_shared(finding) ? "" : finding->names[i],
                         hash);
    for (int i = 0; i < FINDING_ID_SIZE - 1; i++) {
        const size_t base = i == 0 ? strcspn(symbols, "2") : strlen(symbols);
        id[i] = symbols[hash % base];
        hash /= base;
    }
    id[FINDING_ID_SIZE - 1] = '\0';
}

static int64_t earlier(int64_t one, int64_t other)
{
    return one < other ? one : other;
}

static int64_t later(int64_t one, int64_t other)
{
    return one > other ? one : other;
}

int64_t onset_of(struct window time)
{
    const int64_t quarter = 15 * MINUTE_US;
    const int64_t next = floor_divide(time.from + quarter - 1, quarter) * quarter;
    return next - time.from <= MINUTE_US && time.to - time.from >= 10 * MINUTE_US ? next
                                                                                  : time.from;
}

static int64_t middle(const struct hit *hit)
{
    return hit->start + (hit->last_seen - hit->start) / 2;
}

// Members report the same interval at slightly different times, and it counts once.
static bool is_new_interval(const struct rule *rule, const struct hit *hit,
                            const struct hit *previous, int64_t seen_until)
{
    const int64_t bucket = rule->by.minutes * MINUTE_US;
    if (bucket)
        return middle(hit) / bucket != middle(previous) / bucket;
    return middle(hit) > seen_until;
}

// A history in the making.
struct tally {
    struct history history;
    struct window episode;
    const struct hit *previous;
};

static void extend(const struct rule *rule, struct tally *tally, const struct hit *hit)
{
    struct history *history = &tally->history;
    struct window *episode = &tally->episode;
    const bool is_first = !tally->previous;
    const bool is_new_episode = is_first || hit->start > episode->to + HOUR_US;
    history->intervals +=
        is_new_episode || is_new_interval(rule, hit, tally->previous, episode->to);
    history->episodes += is_new_episode;
    if (is_new_episode)
        *episode = (struct window){hit->start, hit->start};
    const int64_t added_secs = later(hit->last_seen - episode->to, 0) / SECOND_US;
    history->duration_secs += added_secs;
    history->weight += (double)(added_secs + 1) * log10(10 + fmax(hit->size, 0));
    episode->to = later(episode->to, hit->last_seen);
    const int64_t onset = onset_of((struct window){hit->start, hit->last_seen});
    history->began = is_first ? onset : earlier(history->began, onset);
    history->first_seen =
        is_first ? hit->first_seen : earlier(history->first_seen, hit->first_seen);
    history->last_seen = later(history->last_seen, hit->last_seen);
    tally->previous = hit;
}

static void measure(struct finding *finding, const struct hit *hits, size_t count)
{
    struct tally own = {0};
    struct tally milder = {0};
    for (const struct hit *hit = hits; hit < hits + count; hit++) {
        if (hit->severity < finding->worst.severity) {
            extend(finding->rule, &milder, hit);
            if (hit->severity > finding->milder.severity)
                finding->milder.severity = hit->severity;
            continue;
        }
        extend(finding->rule, &own, hit);
        if (own.episode.from <= finding->worst.last_seen)
            own.history.worst_episode = own.episode;
    }
    finding->history = own.history;
    finding->milder.began = milder.history.began;
    finding->milder.intervals = milder.history.intervals;
}

// Gives how many there are, and writes them if `spans` is not NULL.
static uint32_t join_hits(const struct hit *hits, size_t count, struct window *spans)
{
    uint32_t span_count = 0;
    struct window span = {0};
    for (const struct hit *hit = hits; hit < hits + count; hit++) {
        if (span_count == 0 || hit->start > span.to + HOUR_US) {
            span = (struct window){hit->start, hit->last_seen};
            span_count++;
        }
        span = (struct window){earlier(span.from, hit->start), later(span.to, hit->last_seen)};
        if (spans)
            spans[span_count - 1] = span;
    }
    return span_count;
}

// One block for each finding: there may be very many.
static bool own_text(struct finding *finding)
{
    const char **texts[FINDING_NAME_COUNT + 6] = {&finding->object, &finding->evidence,
                                                  &finding->topic, &finding->causes};
    size_t count = 4;
    finding->topic = finding->topic ? finding->topic : "";
    finding->causes = finding->causes ? finding->causes : "";
    size_t size = finding->span_count * sizeof *finding->spans;
    if (finding->report != finding->rule->report)
        texts[count++] = &finding->report;
    if (finding->advice && *finding->advice)
        texts[count++] = &finding->advice;
    else
        finding->advice = finding->rule->advice;
    for (size_t i = 0; i < FINDING_NAME_COUNT; i++)
        if (finding->names[i] && *finding->names[i])
            texts[count++] = &finding->names[i];
        else
            finding->names[i] = "";
    for (size_t i = 0; i < count; i++)
        size += strlen(*texts[i]) + 1;
    finding->spans = malloc(size);
    if (!finding->spans)
        return false;
    char *at = (char *)(finding->spans + finding->span_count);
    for (size_t i = 0; i < count; i++) {
        const size_t length = strlen(*texts[i]) + 1;
        *texts[i] = memcpy(at, *texts[i], length);
        at += length;
    }
    return true;
}

// Trimming sorts, so it waits until it has something to gain.
static bool make_room(struct findings *findings, size_t more)
{
    return (findings->count < MOST_FINDINGS + MOST_FINDINGS / 8 ||
            findings_trim(findings, MOST_FINDINGS)) &&
           ARRAY_RESERVE(findings->items, findings->capacity, findings->count + more);
}

bool findings_move(struct findings *to, struct findings *from)
{
    if (from->count > 0 && !make_room(to, from->count))
        return false;
    for (size_t i = 0; i < from->count; i++)
        to->items[to->count++] = from->items[i];
    to->left_out += from->left_out;
    free(from->items);
    *from = (struct findings){0};
    return true;
}

bool findings_add(struct findings *findings, const struct finding *draft, const struct hit *hits,
                  size_t hit_count)
{
    if (!make_room(findings, 1))
        return false;
    struct finding *finding = &findings->items[findings->count];
    *finding = *draft;
    finding->span_count = join_hits(hits, hit_count, NULL);
    if (!own_text(finding))
        return false;
    findings->count++;
    finding_make_id(finding, finding->id);
    if (hit_count > 0) {
        join_hits(hits, hit_count, finding->spans);
        measure(finding, hits, hit_count);
    }
    return true;
}

int finding_urgency(const struct finding *finding)
{
    const int steps = finding->status == STATUS_RESOLVED       ? 2
                      : finding->status == STATUS_ACKNOWLEDGED ? 1
                                                               : 0;
    return (int)finding->worst.severity - steps * SEVERITY_COUNT;
}

int64_t impact_count(const struct finding *finding, enum impact impact)
{
    return llround(fmin(finding->impacts[impact], 9e18));
}

double finding_impact(const struct finding *finding)
{
    const double *impacts = finding->impacts;
    return (impacts[IMPACT_CPU_US] + impacts[IMPACT_WAIT_US]) / SECOND_US +
           impacts[IMPACT_FAILED_CALLS] + impacts[IMPACT_LOST_MESSAGES];
}

int findings_compare(const struct finding *one, const struct finding *other)
{
    if (finding_urgency(one) != finding_urgency(other))
        return finding_urgency(other) - finding_urgency(one);
    if (finding_impact(one) != finding_impact(other))
        return finding_impact(one) > finding_impact(other) ? -1 : 1;
    if (one->history.weight != other->history.weight)
        return one->history.weight > other->history.weight ? -1 : 1;
    return (one > other) - (one < other);
}

static int by_gravity(const void *left, const void *right)
{
    return findings_compare(*(const struct finding *const *)left,
                            *(const struct finding *const *)right);
}

bool findings_trim(struct findings *findings, size_t most)
{
    if (findings->count <= most)
        return true;
    struct finding **order = calloc(findings->count, sizeof(struct finding *));
    if (!order)
        return false;
    for (size_t i = 0; i < findings->count; i++)
        order[i] = &findings->items[i];
    qsort(order, findings->count, sizeof(struct finding *), by_gravity);
    for (size_t i = most; i < findings->count; i++)
        order[i]->is_hidden = true;
    free(order);
    findings->left_out += (int64_t)(findings->count - most);
    findings_drop_hidden(findings);
    return true;
}

static void release(struct finding *finding)
{
    free(finding->spans);
    free(finding->blame);
    sqlite3_free(finding->note);
}

void findings_drop_hidden(struct findings *findings)
{
    size_t kept = 0;
    for (size_t i = 0; i < findings->count; i++)
        if (findings->items[i].is_hidden)
            release(&findings->items[i]);
        else
            findings->items[kept++] = findings->items[i];
    findings->count = kept;
}

void findings_free(struct findings *findings)
{
    for (size_t i = 0; i < findings->count; i++)
        release(&findings->items[i]);
    free(findings->items);
    *findings = (struct findings){0};
}
