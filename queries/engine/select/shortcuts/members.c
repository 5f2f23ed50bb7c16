// smfq_members(): a row for each member of a packed family that has a count. The columns are its
// label and its measures.
#include "queries/engine/select/shortcuts/functions.h"

#include "parsers/records/tables.h"
#include "queries/engine/select/source_family.h"

#include <assert.h>
#include <pthread.h>

enum {
    MAX_MEMBERS = 80,
    MAX_OFFSET = 4096,
};

static struct layout {
    const char *labels[MAX_MEMBERS];
    struct slot {
        bool is_used, is_count;
        uint8_t member, measure;
    } slots[MAX_OFFSET];
} layouts[FAMILY_COUNT];

static void lay_out(enum pack pack, const struct table *table)
{
    struct layout *layout = &layouts[family_number(pack, table)];
    struct family_member member;
    uint8_t count = 0;
    for (size_t position = 0; family_member_next(pack, table, &position, &member); count++) {
        assert(count < MAX_MEMBERS);
        layout->labels[count] = member.label;
        for (uint8_t i = 0; i < member.measure_count; i++) {
            assert(member.offsets[i] < MAX_OFFSET);
            layout->slots[member.offsets[i]] =
                (struct slot){true, family_column_at(pack, i)->is_count, count, i};
        }
    }
}

static void lay_out_all(void)
{
    lay_out(PACK_CF, &wq_table);
    lay_out(PACK_CF, &wtas_table);
    lay_out(PACK_LATCHES, &wtas_table);
}

struct members {
    const struct layout *layout;
    size_t next, end;
    enum {
        UNSEEN,
        SEEN,
        COUNTED
    } states[MAX_MEMBERS]; // Those before `end` are set.
    struct value measures[MAX_MEMBERS][MAX_FAMILY_MEASURES];
};

static void take(struct members *members, struct slot slot, struct value value)
{
    while (members->end <= slot.member)
        members->states[members->end++] = UNSEEN;
    if (members->states[slot.member] == UNSEEN) {
        for (size_t i = 0; i < MAX_FAMILY_MEASURES; i++)
            members->measures[slot.member][i] = value_integer(0);
        members->states[slot.member] = SEEN;
    }
    members->measures[slot.member][slot.measure] = value;
    if (slot.is_count && value.type != VALUE_NULL)
        members->states[slot.member] = COUNTED;
}

static bool start(void *state, sqlite3_value **arguments)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, lay_out_all);
    struct members *members = state;
    members->layout = &layouts[(unsigned)sqlite3_value_int(arguments[1]) % FAMILY_COUNT];
    members->next = members->end = 0;
    const char *pack = (const char *)sqlite3_value_text(arguments[0]);
    uint16_t offset;
    for (struct value value; pack && pack_next(&pack, &offset, &value);)
        if (offset < MAX_OFFSET && members->layout->slots[offset].is_used)
            take(members, members->layout->slots[offset], value);
    return true;
}

static bool next(void *state, struct value row[MAX_RESULTS])
{
    struct members *members = state;
    while (members->next < members->end && members->states[members->next] != COUNTED)
        members->next++;
    if (members->next == members->end)
        return false;
    row[0] = value_string(members->layout->labels[members->next]);
    memcpy(row + 1, members->measures[members->next++], sizeof members->measures[0]);
    return true;
}

const struct table_function members_function = {
    "smfq_members", 2, 1 + MAX_FAMILY_MEASURES, sizeof(struct members), start, next, NULL, NULL,
};
