#include "parsers/records/kinds.h"

#include "parsers/records/layout_other.h"
#include "parsers/records/tables.h"

#include <stdio.h>

static const struct trace statistics_1 = {"statistics class 1",
                                          "START TRACE(STAT) DEST(SMF) CLASS(1)", &qmst_table};
static const struct trace statistics_2 = {"statistics class 2",
                                          "START TRACE(STAT) DEST(SMF) CLASS(2)", &qsrs_table};
static const struct trace statistics_3 = {"statistics class 3",
                                          "START TRACE(STAT) DEST(SMF) CLASS(3)", &qsph_table};
static const struct trace statistics_4 = {"statistics class 4",
                                          "START TRACE(STAT) DEST(SMF) CLASS(4)", &qcct_table};
static const struct trace statistics_5 = {
    "statistics class 5", "START TRACE(STAT) DEST(SMF) CLASS(5), with STATQ(ON) on the queues",
    &qqst_table};
static const struct trace accounting_1 = {"accounting class 1",
                                          "START TRACE(ACCTG) DEST(SMF) CLASS(1)", &qmac_table};
static const struct trace accounting_3 = {
    "accounting class 3", "START TRACE(ACCTG) DEST(SMF) CLASS(3), with ACCTQ(ON) on the queues",
    &wtid_table};
static const struct trace accounting_4 = {
    "accounting class 4",
    "START TRACE(ACCTG) DEST(SMF) CLASS(4), with STATCHL on the channels, STATCHL on the queue"
    " manager for clients, and STATACLS for automatic cluster senders",
    &qcst_table};
static const struct trace ams_audit = {
    "AMS auditing", "_AMS_SMF_TYPE and _AMS_SMF_AUDIT in the AMS address space", &ams_table};
static const struct trace zos_connect_audit = {
    "z/OS Connect auditing", "the audit interceptor in server.xml", &zcee_v1_server_table};

const struct trace *const traces[TRACE_COUNT] = {
    &statistics_1, &statistics_2, &statistics_3, &statistics_4, &statistics_5,
    &accounting_1, &accounting_3, &accounting_4, &ams_audit,    &zos_connect_audit,
};

enum {
    OF_ANY = 1 << HEADER_DATE | 1 << HEADER_TIME | 1 << HEADER_LPAR | 1 << HEADER_UTC_OFFSET,
    OF_SUBSYSTEM = OF_ANY | 1 << HEADER_SUBSYSTEMID,
    OF_MQ = OF_ANY | 1 << HEADER_QMGR | 1 << HEADER_QSG | 1 << HEADER_MQ_VERSION,
    OF_CHANNELS = OF_MQ | 1 << HEADER_INTERVAL_US,
    OF_STATISTICS = OF_CHANNELS | 1 << HEADER_INTERVAL_START_DATE |
                    1 << HEADER_INTERVAL_START_TIME | 1 << HEADER_INTERVAL_DURATION,
};

// A table that several kinds feed goes by the first.
// clang-format off
static const struct record_kind kinds[] = {
    {116, 1, &accounting_3, TIMING_TASK, OF_MQ,
     .tables = {[1] = &wtid_table, &wtas_table, &wq_table}, .has_qwhc = true},
    {116, 2, &accounting_3, TIMING_TASK, OF_MQ,
     .tables = {[1] = &wtid_table, &wq_table}, .has_qwhc = true},
    {116, 0, &accounting_1, TIMING_MOMENT, OF_MQ, .tables = {[2] = &qmac_table}, .has_qwhc = true},
    {116, 10, &accounting_4, TIMING_INTERVAL, OF_CHANNELS,
     .tables = {[1] = &qcst_table}, .counts_clock_units = true},
    {115, 1, &statistics_1, TIMING_INTERVAL, OF_STATISTICS,
     .tables = {[9] = &qsst_table, [11] = &qjst_table}},
    {115, 215, &statistics_1, TIMING_INTERVAL, OF_STATISTICS, .tables = {[1] = &qpst_table}},
    {115, 2, &statistics_1, TIMING_INTERVAL, OF_STATISTICS,
     .tables = {[1] = &qmst_table, &qist_table, &qpst_table, &qlst_table, &q5st_table, &qest_table,
                &qtst_table, &qesd_table}},
    {115, 5, &statistics_3, TIMING_MOMENT, OF_STATISTICS,
     .tables = {[1] = &qsph_table}, .has_no_clock = true},
    {115, 6, &statistics_3, TIMING_MOMENT, OF_STATISTICS,
     .tables = {[1] = &qsgm_table}, .has_no_clock = true},
    {115, 7, &statistics_2, TIMING_MOMENT, OF_STATISTICS,
     .tables = {[1] = &qsrs_table}, .has_no_clock = true},
    {115, 201, &statistics_1, TIMING_INTERVAL, OF_STATISTICS, .tables = {[1] = &qis1_table}},
    {115, 216, &statistics_5, TIMING_INTERVAL, OF_STATISTICS, .tables = {[1] = &qqst_table}},
    {115, 231, &statistics_4, TIMING_INTERVAL, OF_STATISTICS,
     .tables = {[1] = &qcct_table, &qctdsp_table, &qctadp_table, &qctssl_table, &qctdns_table},
     .counts_clock_units = true},
    {123, ANY_SUBTYPE, &zos_connect_audit, TIMING_MOMENT, OF_SUBSYSTEM,
     .tables = {&zcee_v1_server_table, &zcee_v1_data_table, &zcee_v2_server_table,
                &zcee_v2_data_table},
     .has_no_clock = true, .lay_out = lay_out_zos_connect},
    {SITE_CHOSEN_TYPE, ANY_SUBTYPE, &ams_audit, TIMING_MOMENT, OF_SUBSYSTEM,
     .tables = {&ams_table}, .has_no_clock = true, .lay_out = lay_out_ams},
};
// clang-format on

const struct record_kind *record_kind_of(int type, int subtype)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (kinds[i].type == type && kinds[i].subtype == subtype)
            return &kinds[i];
    return NULL;
}

static bool feeds(const struct record_kind *kind, const struct table *table)
{
    for (size_t i = 0; i < MAX_TRIPLETS; i++)
        if (kind->tables[i] == table)
            return true;
    return false;
}

const struct record_kind *table_kind(const struct table *table)
{
    static const struct record_kind none = {.header_columns = OF_MQ};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (feeds(&kinds[i], table))
            return &kinds[i];
    return &none;
}

struct record_names table_records(const struct table *table)
{
    struct record_names names = {""};
    for (const struct record_kind *kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        const size_t used = strlen(names.text);
        if (feeds(kind, table))
            snprintf(names.text + used, sizeof names.text - used,
                     kind->subtype == ANY_SUBTYPE ? "%s%d" : "%s%d/%d", used ? ", " : "",
                     kind->type == SITE_CHOSEN_TYPE ? DEFAULT_AMS_TYPE : kind->type, kind->subtype);
    }
    return names;
}
