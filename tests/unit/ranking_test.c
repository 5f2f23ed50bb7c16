#include "queries/engine/check/causes/ranking.h"

#include <criterion/criterion.h>
#include <stdio.h>

static const struct rule root = {.file.name = (char[]){"root"}, .causes = "", .precedes = ""};
static const struct rule middle = {
    .file.name = (char[]){"middle"}, .causes = "root", .precedes = ""};
static const struct rule leaf = {.file.name = (char[]){"leaf"}, .causes = "middle", .precedes = ""};
static const struct rule early = {.file.name = (char[]){"early"}, .causes = "", .precedes = "root"};

static struct findings findings;
static struct error error;

static void free_findings(void)
{
    findings_free(&findings);
}

TestSuite(ranking, .fini = free_findings, .timeout = 60);

// One hit of an hour, on MQ01 unless members are named.
struct sketch {
    const struct rule *rule;
    const char *object, *qsg, *qmgr, *queue, *structure;
    enum severity severity;
    int hour;
    double size;
    enum status status;
};

static void add(struct sketch sketch)
{
    const int64_t start = DAY_US + sketch.hour * HOUR_US;
    const struct hit hit = {start, start + HOUR_US, start + HOUR_US, sketch.severity, sketch.size};
    const struct finding draft = {
        .rule = sketch.rule,
        .names = {[DIMENSION_QSG] = sketch.qsg,
                  [DIMENSION_QMGR] = sketch.qmgr ? sketch.qmgr : "MQ01",
                  [DIMENSION_QUEUE] = sketch.queue,
                  [DIMENSION_STRUCTURE] = sketch.structure},
        .object = sketch.object,
        .worst = hit,
        .evidence = "",
        .status = sketch.status,
    };
    cr_assert(findings_add(&findings, &draft, &hit, 1));
}

// The objects in order, with ">" before a symptom.
static const char *listed(void)
{
    static char text[256];
    size_t used = 0;
    for (size_t i = 0; i < findings.count; i++)
        used += (size_t)snprintf(text + used, sizeof text - used, "%s%s%s", i ? " " : "",
                                 findings.items[i].cause ? ">" : "", findings.items[i].object);
    return text;
}

static void expect_order(const char *expected)
{
    cr_assert(findings_rank(&findings, &error));
    cr_assert_str_eq(listed(), expected);
}

Test(ranking, severity_comes_before_size_and_equals_keep_their_order)
{
    add((struct sketch){&root, "small", .severity = SEVERITY_WARNING, .size = 5});
    add((struct sketch){&root, "twin", .severity = SEVERITY_WARNING, .size = 5});
    add((struct sketch){&root, "note", .severity = SEVERITY_NOTE, .size = 1e9});
    add((struct sketch){&root, "large", .severity = SEVERITY_WARNING, .size = 500});
    add((struct sketch){&root, "critical", .severity = SEVERITY_CRITICAL});
    expect_order("critical large small twin note");
}

Test(ranking, a_chain_of_symptoms_follows_its_root_and_lifts_it)
{
    add((struct sketch){&leaf, "leaf", .queue = "Q", .severity = SEVERITY_CRITICAL});
    add((struct sketch){&middle, "middle", .queue = "Q", .severity = SEVERITY_NOTE});
    add((struct sketch){&root, "other", .queue = "R", .severity = SEVERITY_WARNING});
    add((struct sketch){&root, "root", .queue = "Q", .severity = SEVERITY_NOTE});
    expect_order("root >leaf >middle other");
    cr_assert_eq(findings.items[1].cause, &root);
}

Test(ranking, a_symptom_takes_the_gravest_cause_that_is_near_in_time)
{
    add((struct sketch){&root, "far", .queue = "A", .hour = 9, .size = 1e9});
    add((struct sketch){&root, "slight", .queue = "B"});
    add((struct sketch){&root, "grave", .queue = "C", .hour = 2, .size = 10});
    add((struct sketch){.rule = &middle, .object = "qmgr"});
    expect_order("far grave >qmgr slight");
}

Test(ranking, a_group_is_a_home_only_for_what_it_shares)
{
    add((struct sketch){&root, "queue", "G", "MQ01", "Q", "S", .size = 1e9});
    add((struct sketch){&middle, "structure", "G", "MQ02", .structure = "S", .size = 2});
    add((struct sketch){&middle, "member", "G", "MQ01", .size = 1});
    add((struct sketch){&middle, "other-member", "G", "MQ02", .size = 3});
    add((struct sketch){&middle, "other-structure", "G", "MQ01", .structure = "T", .size = 2});
    add((struct sketch){&middle, "other-group", "H", "MQ01", .structure = "S", .size = 1});
    expect_order("queue >structure >member other-member other-structure other-group");
}

Test(ranking, acknowledged_findings_follow_the_open_ones_and_resolved_ones_explain_nothing)
{
    add((struct sketch){&root, "resolved", .queue = "Q", .severity = SEVERITY_CRITICAL,
                        .status = STATUS_RESOLVED});
    add((struct sketch){&root, "known", .queue = "R", .severity = SEVERITY_CRITICAL,
                        .status = STATUS_ACKNOWLEDGED});
    add((struct sketch){&middle, "new", .queue = "Q", .status = STATUS_NEW});
    expect_order("new known resolved");
}

Test(ranking, an_early_warning_gives_way_only_on_the_same_object)
{
    add((struct sketch){&early, "overtaken", .queue = "Q"});
    add((struct sketch){&early, "elsewhere", .qmgr = "MQ02", .queue = "Q"});
    add((struct sketch){&early, "other", .queue = "R"});
    add((struct sketch){&root, "root", .queue = "Q", .hour = 20});
    cr_assert(findings_hide_overtaken(&findings, &error));
    findings_drop_hidden(&findings);
    cr_assert_str_eq(listed(), "elsewhere other root");
}

Test(ranking, each_of_many_symptoms_finds_its_own_cause)
{
    const size_t pairs = 20000;
    for (size_t i = 0; i < 2 * pairs; i++) {
        char queue[32];
        snprintf(queue, sizeof queue, "Q%d", (int)(i * 7919 % pairs));
        add((struct sketch){i < pairs ? &middle : &root, queue, .queue = queue,
                            .size = (double)(i % 97)});
    }
    cr_assert(findings_rank(&findings, &error));
    size_t matched = 0;
    for (const struct finding *at = findings.items; at < findings.items + 2 * pairs; at += 2)
        matched += at->rule == &root && at[1].cause == &root && !strcmp(at->object, at[1].object);
    cr_assert_eq(matched, pairs);
}

Test(ranking, trimming_leaves_out_the_slightest_and_counts_them)
{
    add((struct sketch){&root, "a", .size = 30});
    add((struct sketch){&root, "b", .size = 10});
    add((struct sketch){&root, "c", .severity = SEVERITY_NOTE});
    add((struct sketch){&root, "d", .size = 20});
    cr_assert(findings_trim(&findings, 2));
    cr_assert_str_eq(listed(), "a c");
    cr_assert_eq(findings.left_out, 2);
}

Test(ranking, an_id_goes_by_rule_and_place_but_not_by_a_groups_members)
{
    add((struct sketch){&root, "Q", "G", "MQ01", "Q", "S", .hour = 1});
    add((struct sketch){&root, "Q", "G", "MQ02,MQ03", "Q", "S", .severity = SEVERITY_CRITICAL});
    add((struct sketch){&middle, "Q", "G", "MQ01", "Q", "S", .hour = 1});
    add((struct sketch){&root, "Q", "G", "MQ01", .queue = "Q"});
    add((struct sketch){&root, "Q", "G", "MQ02", .queue = "Q"});
    cr_assert_str_eq(findings.items[0].id, findings.items[1].id);
    for (size_t i = 2; i < findings.count; i++)
        cr_assert_str_neq(findings.items[i].id, findings.items[i - 1].id);
}
