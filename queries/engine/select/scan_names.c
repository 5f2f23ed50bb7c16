#include "queries/engine/select/scan.h"
#include "queries/engine/select/source_family.h"
#include "schema/layout.h"
#include "schema/load/membership.h"
#include "schema/rollup/dynamic.h"

#include <stdio.h>

static void append_model(struct scan *scan)
{
    APPEND(scan, store_is_summary(scan->store) ? "t.MODEL_NAME" : MODEL_SQL);
}

static void append_unfolded_field(struct scan *scan, const struct field *field)
{
    if (field_belongs_to(field, &wtid_table) && scan->source->table != &wtid_table &&
        scan->store == STORE_ROWS) {
        scan->joins_identity = true;
        APPEND(scan, "id.\"%w\"", field->column);
    } else if (scan->source->kind == SOURCE_PLAIN) {
        APPEND(scan, "t.\"%w\"", field->column);
    } else if (field->pack != PACK_NONE && !scan->selection->is_portable) {
        APPEND(scan, "CAST(smfq_unpacked(t.%s, %d) AS INTEGER)", pack_columns[field->pack],
               field->offset);
    } else {
        append_stored_field(scan->sql, field == &last_time_field && scan->store == STORE_ROWS
                                           ? &header_fields[HEADER_TIME]
                                           : field);
    }
}

static bool has_model(const struct scan *scan, enum dimension dimension)
{
    return dimension == DIMENSION_QUEUE && scan->source->table == &wq_table &&
           (store_is_summary(scan->store) || selection_folds_dynamic(scan->selection));
}

void append_field(struct scan *scan, const struct field *field)
{
    if (has_model(scan, field->dimension)) {
        APPEND(scan, "coalesce(");
        append_model(scan);
        APPEND(scan, ", ");
    }
    if (field_names_a_queue(field) && selection_folds_dynamic(scan->selection))
        append_folded_name(scan->sql, field, placement_alias(scan));
    else
        append_unfolded_field(scan, field);
    APPEND(scan, has_model(scan, field->dimension) ? ")" : "");
}

static void append_recorded_dimension(struct scan *scan, enum dimension dimension)
{
    const struct table *table = scan->source->table;
    const bool is_mq = table_is_mq(table);
    const struct field *structure = dimension_field(table, DIMENSION_STRUCTURE);
    if (dimension == DIMENSION_LPAR) {
        APPEND(scan, "t.LPAR");
    } else if (dimension == DIMENSION_QMGR) {
        APPEND(scan, is_mq ? "t.QMGR" : "t.SUBSYSTEMID");
    } else if (dimension == DIMENSION_QSG && !scan->selection->is_portable) {
        APPEND(scan, "coalesce(%ssmfq_group(0, t.LPAR, t.%s, t.DATE, t.TIME), '')",
               is_mq ? "t.QSG, " : "", is_mq ? "QMGR" : "SUBSYSTEMID");
    } else if (dimension == DIMENSION_QSG) {
        APPEND(scan, "coalesce(%s, '')", is_mq ? ROW_QSG_SQL : MEMBERSHIP_SQL("t.SUBSYSTEMID"));
    } else if ((dimension == DIMENSION_POOL || dimension == DIMENSION_PAGESET) && structure) {
        // A shared queue has no pool or page set, though its record says 0.
        APPEND(scan, "iif(t.\"%w\" <> '', NULL, t.\"%w\")", structure->column,
               dimension_field(table, dimension)->column);
    } else {
        append_field(scan, dimension_field(table, dimension));
    }
}

// A dynamic queue goes by its own name or its model's, whether or not it is folded.
static void append_service(struct scan *scan)
{
    static const enum dimension mapped[] = {DIMENSION_APPLICATION, DIMENSION_CONNECTION,
                                            DIMENSION_USER,        DIMENSION_QUEUE,
                                            DIMENSION_CHANNEL,     DIMENSION_QMGR};
    APPEND(scan, "(SELECT s.SERVICE FROM service_map AS s WHERE 1");
    for (size_t i = 0; i < COUNT_OF(mapped); i++) {
        const char *column = dimension_names[mapped[i]];
        APPEND(scan, "\n      AND (s.\"%w\" IS NULL", column);
        if (mapped[i] == DIMENSION_QUEUE && scan->source->table == &wq_table) {
            APPEND(scan, " OR t.BASE_NAME GLOB s.QUEUE OR ");
            append_model(scan);
            APPEND(scan, " GLOB s.QUEUE");
        } else if (table_has_dimension(scan->source->table, mapped[i])) {
            APPEND(scan, " OR ");
            append_recorded_dimension(scan, mapped[i]);
            APPEND(scan, " GLOB s.\"%w\"", column);
        }
        APPEND(scan, ")");
    }
    APPEND(scan, " ORDER BY s.POSITION LIMIT 1)");
}

void append_dimension(struct scan *scan, enum dimension dimension)
{
    if (dimension == DIMENSION_SERVICE)
        append_service(scan);
    else
        append_recorded_dimension(scan, dimension);
}

static void append_folded_queue(struct scan *scan)
{
    const struct selection *selection = scan->selection;
    APPEND(scan, "CASE WHEN 0 THEN NULL");
    for (int i = 0; i < (int)selection->fold_count; i++) {
        if (strcmp(selection->folds[i], FOLD_DYNAMIC) == 0)
            continue;
        APPEND(scan, " WHEN ");
        append_unfolded_field(scan, dimension_field(scan->source->table, DIMENSION_QUEUE));
        APPEND(scan, " GLOB :fold%d THEN :folded%d", i, i);
    }
    APPEND(scan, " ELSE ");
    append_dimension(scan, DIMENSION_QUEUE);
    APPEND(scan, " END");
}

void append_shown_dimension(struct scan *scan, enum dimension dimension)
{
    const struct selection *selection = scan->selection;
    const bool is_merged =
        selection->per_qsg && (dimension == DIMENSION_QMGR ||
                               (dimension == DIMENSION_QSG && selection->merging != MERGE_BY_QSG));
    if (is_merged && selection->merging == MERGE_BY_QSG) {
        APPEND(scan, "iif(");
        append_dimension(scan, DIMENSION_QSG);
        APPEND(scan, " <> '', '', ");
        append_dimension(scan, DIMENSION_QMGR);
        APPEND(scan, ")");
    } else if (is_merged && dimension == DIMENSION_QMGR && selection->keeps_members) {
        APPEND(scan, "(t.LPAR || char(9) || ");
        append_dimension(scan, DIMENSION_QMGR);
        APPEND(scan, ")");
    } else if (is_merged) {
        APPEND(scan, dimension == DIMENSION_QMGR && selection->merging == MERGE_BY_LPAR ? "t.LPAR"
                                                                                        : "''");
    } else if (dimension == DIMENSION_QUEUE && selection->fold_count > 0) {
        append_folded_queue(scan);
    } else {
        append_dimension(scan, dimension);
    }
}

void append_filters(struct scan *scan, enum dimension end)
{
    const struct selection *selection = scan->selection;
    for (enum dimension dimension = DIMENSION_LPAR; dimension < end; dimension++) {
        bool is_open = false;
        for (int i = 0; i < (int)selection->filter_count; i++) {
            if (selection->filters[i].dimension != dimension ||
                !table_has_dimension(scan->source->table, dimension))
                continue;
            APPEND(scan, is_open ? " OR " : "\n    AND (");
            append_dimension(scan, dimension);
            APPEND(scan, " GLOB :filter%d", i);
            if (has_model(scan, dimension))
                APPEND(scan, " OR t.BASE_NAME GLOB :filter%d", i);
            if (dimension == DIMENSION_APPLICATION) { // A channel, at whatever address.
                APPEND(scan, " OR ");
                append_dimension(scan, DIMENSION_CHANNEL);
                APPEND(scan, " GLOB :filter%d", i);
            }
            is_open = true;
        }
        APPEND(scan, is_open ? ")" : "");
    }
}

void append_from(struct scan *scan)
{
    const struct source *source = scan->source;
    // A plain source hides the table of its name, which "main." reaches past. But a view that says
    // "main." breaks when its database is attached, so it is said only where there are filters.
    const char *schema = selection_is_narrowed(scan->selection) ? "main." : "";
    if (source->kind == SOURCE_STORED) {
        struct shape shape;
        shape_of_rows(source->table, &shape);
        APPEND(scan, "\n  FROM (");
        append_shape_select(scan->sql, &shape, DECODE_NOTHING);
        APPEND(scan, ") AS t");
    } else {
        APPEND(scan, "\n  FROM %s\"%w\" AS t", schema,
               source->kind == SOURCE_PLAIN ? source->table->name
                                            : store_name(source->table, scan->store).text);
    }
    // The rows of an overflow record have the time of their task.
    if (scan->joins_record)
        APPEND(scan, "\n  CROSS JOIN %srecords AS r ON r.RECORD_ID = t.%s", schema,
               table_is_of_tasks(source->table) ? "TASK_ID" : "RECORD_ID");
    if (source->unpivots)
        append_family_join(scan->sql, source->unpivots, source->table,
                           scan->selection->is_portable);
    if (scan->joins_identity)
        APPEND(scan, "\n  CROSS JOIN %spacked_wtid_view AS id ON id.TASK_ID = t.TASK_ID", schema);
}
