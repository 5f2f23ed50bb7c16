// Files that were tersed on z/OS, against their contents.
#include "parsers/input/containers/container.h"
#include "parsers/input/containers/data_set.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>

static struct span read_reference(const char *name, const char *ending, uint8_t *into, size_t room)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/terse/%s.%s", getenv("SMFQ_REFERENCE"), name, ending);
    FILE *file = fopen(path, "rb");
    cr_assert(file, "%s", path);
    const size_t size = fread(into, 1, room, file);
    fclose(file);
    cr_assert(size > 0 && size < room);
    return (struct span){into, size};
}

static void check_records(struct span tersed, struct span expected)
{
    struct error error;
    struct stream_status status = {.error = &error};
    struct stream packed = {.status = &status, .window = tersed, .ended = true};
    struct data_set *set = calloc(1, terse_container.state_size);
    struct stream stream = {.source = set, .packed = &packed, .status = &status};
    cr_assert(terse_container.recognises(tersed));
    terse_container.open(&stream);

    size_t at = 0;
    for (set->size = RDW_SIZE; set->next_record(&stream); set->size = RDW_SIZE) {
        if (set->size != span_u16(expected, at) ||
            !span_matches(expected, at + RDW_SIZE, set->record + RDW_SIZE, set->size - RDW_SIZE))
            break;
        at += set->size;
    }
    free(set);
    cr_assert_eq(at, expected.size);
    cr_assert_str_empty(stream.fault);
}

Test(terse, real_files_give_their_records)
{
    if (!getenv("SMFQ_REFERENCE"))
        cr_skip_test("set SMFQ_REFERENCE to run the tests on the reference files");
    static uint8_t tersed[1 << 17];
    static uint8_t expected[1 << 20];
    const char *const names[] = {"VB.AAA.TXT", "VB.ALICE29.TXT", "VB.XARGS"};
    for (size_t i = 0; i < 2 * COUNT_OF(names); i++)
        check_records(read_reference(names[i / 2], i % 2 ? "PACK" : "SPACK", tersed, sizeof tersed),
                      read_reference(names[i / 2], "expected", expected, sizeof expected));
}
