#include "cmd/anonymise/stand_in.h"

#include "cmd/anonymise/vocabulary.h"
#include "parsers/base/clock.h"
#include "schema/rollup/dynamic.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const struct name_kind name_kinds[NAME_KIND_COUNT] = {
    [HOLDS_SYSTEM] = {"system", {"L", "LPAR", "LPAR."}},
    [HOLDS_SYSPLEX] = {"sysplex", {"X", "PLEX", "SYSPLEX."}},
    [HOLDS_GROUP] = {"group", {"G", "GRP", "GROUP."}},
    [HOLDS_QMGR] = {"queue manager", {"M", "QMGR", "QMGR."}},
    [HOLDS_QUEUE] = {"queue", {"Q", "QUE", "QUEUE."}},
    [HOLDS_STRUCTURE] = {"structure", {"S", "STR", "STRUCT"}},
    [HOLDS_CHANNEL] = {"channel", {"C", "CHL", "CHANNEL."}},
    [HOLDS_JOB] = {"job", {"J", "JOB", "JOB."}},
    [HOLDS_TRANSACTION] = {"transaction", {"T", "TRN", "TRAN."}},
    [HOLDS_PSB] = {"PSB", {"P", "PSB", "PSB."}},
    [HOLDS_USER] = {"user", {"U", "USR", "USER."}},
    [HOLDS_ADDRESS] = {"address", {"", "", ""}},
    [HOLDS_PARTNER] = {"partner", {"R", "PTN", "PARTNER."}},
    [HOLDS_CERTIFICATE] = {"certificate name", {"K", "CRT", "CERT."}},
    [HOLDS_DATA_SET] = {"data set", {"D", "DSN", "DATASET."}},
    [HOLDS_URI] = {"URI", {"W", "URI", "URI."}},
    [HOLDS_SERVICE] = {"service", {"V", "SVC", "SERVICE."}},
    [HOLDS_SERIAL] = {"serial number", {"Z", "SER", "SERIAL."}},
    [HOLDS_LABEL] = {"other name", {"N", "NAM", "NAME."}},
};

enum {
    TEST_ADDRESS_COUNT = 2 * 256 * 256 - 1, // 198.18.0.0/15 is kept for testing networks.
    TEXT_SIZE = 4 * STAND_IN_MAX,
};

struct request {
    struct stand_ins *stand_ins;
    enum holds kind;
    const char *real;
    size_t width;
    struct error *error;
};

// A stand-in is `head`, a number in some form, and `tail`. A name that is built on another takes
// that one's stand-in into its head, and may then need no number.
struct shape {
    char head[TEXT_SIZE];
    enum form form; // FORM_COUNT for no number.
    const char *tail;
};

// Decimal while that fits. Then a letter comes first, and none of those in DLQ or DEADQ is needed.
static bool put_fixed_number(char *out, int places, uint32_t number)
{
    static const char digits[] = "0123456789ABCDEFGHJKMNPRSTUVWXYZ";
    uint32_t decimal_count = 1;
    for (int i = 0; i < places; i++)
        decimal_count *= 10;
    const uint32_t base = number < decimal_count ? 10 : 32;
    if (base == 32)
        number += (10U << 5 * (places - 1)) - decimal_count;
    out[places] = '\0';
    for (int i = places; i-- > 0; number /= base)
        out[i] = digits[number % base];
    return number == 0;
}

static void put_address(char out[TEXT_SIZE], uint32_t number)
{
    const unsigned high = number >> 16;
    if (number < TEST_ADDRESS_COUNT)
        snprintf(out, TEXT_SIZE, "198.%u.%u.%u", 18 + high, number >> 8 & 255U, number & 255U);
    else
        snprintf(out, TEXT_SIZE, "2001:db8::%x:%x", high, number & 0xffffU);
}

static int64_t clock_period(int64_t moment)
{
    return (int64_t)(clock_of_moment(moment) >> 48);
}

// Digits that are a recent clock show that a queue is dynamic, so the stand-in's are as recent.
static unsigned stand_in_period(const struct request *request)
{
    char digits[5] = "";
    memcpy(digits, request->real + strlen(request->real) - GENERATED_DIGITS, 4);
    const int64_t age = clock_period(request->stand_ins->real_moment) - strtol(digits, NULL, 16);
    const int64_t period = clock_period(request->stand_ins->moment) - age;
    return llabs(age) <= DYNAMIC_NEAR_PERIODS ? (uint16_t)period : 0;
}

// False when the form has no numbers left.
static bool put_next_number(const struct request *request, enum form form, char out[TEXT_SIZE])
{
    const uint32_t number = ++request->stand_ins->last_number[request->kind][form];
    if (form == FORM_SUFFIX && request->kind == HOLDS_QUEUE) {
        snprintf(out, TEXT_SIZE, "%04X%012" PRIu32, stand_in_period(request), number);
    } else if (form == FORM_SUFFIX) {
        snprintf(out, TEXT_SIZE, "%" PRIu32, number);
    } else if (request->kind == HOLDS_ADDRESS) {
        put_address(out, number);
    } else {
        const char *prefix = name_kinds[request->kind].prefixes[form];
        const int length = (int)strlen(prefix);
        snprintf(out, TEXT_SIZE, "%s%04" PRIu32, prefix, number);
        if (form != FORM_LONG)
            return put_fixed_number(out + length, (form == FORM_4 ? 4 : 8) - length, number);
    }
    return true;
}

// Whether the shape gives a stand-in that is free, fits, and says of a queue what its name does.
static bool try_shape(const struct request *request, const struct shape *shape, char out[TEXT_SIZE])
{
    const bool is_numbered = shape->form != FORM_COUNT;
    do {
        char number[TEXT_SIZE] = "";
        if (is_numbered && !put_next_number(request, shape->form, number))
            return false;
        const int length = snprintf(out, TEXT_SIZE, "%s%s%s", shape->head, number, shape->tail);
        if ((size_t)length > request->width ||
            (request->kind == HOLDS_QUEUE && queue_traits(out) != queue_traits(request->real)))
            return false;
        if (!name_table_has_stand_in(&request->stand_ins->names, out) &&
            strcmp(out, request->real) != 0 && !is_common_word(request->kind, out))
            return true;
    } while (is_numbered);
    return false;
}

// The name inside a name, such as the host in "host(1414)".
struct inner {
    enum holds kind; // HOLDS_UNDECLARED if there is none.
    size_t start, length, width;
    const char *joint; // What follows it in the head.
    enum form form;
    const char *tail;
};

// Reports fold dynamic queues by their prefix. Without its last dot, it may be a queue's name too.
static struct inner dynamic_prefix(const char *real)
{
    char prefix[STAND_IN_MAX];
    size_t length = strlen(real) - GENERATED_DIGITS;
    snprintf(prefix, sizeof prefix, "%.*s", (int)length, real);
    const bool has_dot = length > 1 && prefix[length - 1] == '.';
    if (has_dot && !is_common_word(HOLDS_QUEUE, prefix)) {
        const unsigned traits = queue_traits(prefix);
        prefix[length - 1] = '\0';
        length -= (traits & ~queue_traits(prefix)) == 0;
    }
    const size_t width = STAND_IN_MAX - GENERATED_DIGITS - has_dot;
    return (struct inner){HOLDS_QUEUE, 0, length, width, has_dot ? "." : "", FORM_SUFFIX, ""};
}

static struct inner find_inner(const struct request *request)
{
    const char *real = request->real;
    const size_t length = strlen(real);
    const size_t host = strcspn(real, "(");
    if (length > STAND_IN_MAX)
        return (struct inner){0};
    if (request->kind == HOLDS_ADDRESS && host > 0 && host < length)
        return (struct inner){HOLDS_ADDRESS, 0, host, 32, "(", FORM_SUFFIX, ")"};
    if (request->kind == HOLDS_JOB && length > 4 && length <= 8 &&
        (strcmp(real + length - 4, "CHIN") == 0 || strcmp(real + length - 4, "MSTR") == 0))
        return (struct inner){HOLDS_QMGR, 0, length - 4, 4, "", FORM_COUNT, real + length - 4};
    const unsigned traits = request->kind == HOLDS_QUEUE ? queue_traits(real) : 0;
    if (traits & TRAIT_GENERATED)
        return dynamic_prefix(real);
    const size_t start = strlen(CLUSTER_PREFIX);
    if (traits & TRAIT_CLUSTER)
        return (struct inner){HOLDS_CHANNEL, start, length - start, 20, "", FORM_COUNT, ""};
    return (struct inner){0};
}

// Keeps the kinship of names: the dynamic queues of one prefix, or a queue manager and its jobs.
// NOLINTNEXTLINE(misc-no-recursion): the inner name is always shorter.
static bool try_around_inner(const struct request *request, char out[TEXT_SIZE])
{
    const struct inner inner = find_inner(request);
    if (inner.kind == HOLDS_UNDECLARED)
        return false;
    char real[TEXT_SIZE];
    struct error ignored;
    snprintf(real, sizeof real, "%.*s", (int)inner.length, request->real + inner.start);
    const char *stand_in =
        stand_in_for(request->stand_ins, inner.kind, real, inner.width, &ignored);
    if (!stand_in)
        return false;
    struct shape shape = {.form = inner.form, .tail = inner.tail};
    const bool has_joint = *stand_in && stand_in[strlen(stand_in) - 1] == *inner.joint;
    snprintf(shape.head, sizeof shape.head, "%.*s%s%s", (int)inner.start, request->real, stand_in,
             has_joint ? "" : inner.joint);
    return try_shape(request, &shape, out);
}

// A short name may turn up later in a narrower field, as a queue manager's does after a channel
// has named it as its partner. Those fields hold no dots.
static enum form form_for(const struct request *request)
{
    const bool is_object = request->kind == HOLDS_QUEUE || request->kind == HOLDS_CHANNEL;
    if (request->kind == HOLDS_ADDRESS || (is_object && strchr(request->real, '.')))
        return FORM_LONG;
    const size_t length = strlen(request->real);
    const size_t room = length < request->width ? length : request->width;
    return room <= 4 ? FORM_4 : room <= 8 ? FORM_8 : FORM_LONG;
}

static size_t telling_prefix_length(const char *name, unsigned traits)
{
    if (traits & TRAIT_CLUSTER)
        return strlen(CLUSTER_PREFIX);
    return traits & (TRAIT_SYSTEM | TRAIT_AMQ | TRAIT_CSQ) ? strcspn(name, ".") + 1 : 0;
}

// A number, and around a queue's the words that give it the traits of its name. The first `kept`
// characters of the name stay.
static struct shape plain_shape(const struct request *request, unsigned traits, size_t kept,
                                enum form form)
{
    struct shape shape = {.form = form};
    snprintf(shape.head, sizeof shape.head, "%.*s", (int)kept, request->real);
    const unsigned missing = traits & ~queue_traits(shape.head);
    snprintf(shape.head + kept, sizeof shape.head - kept, "%s%s",
             missing & TRAIT_TRANSMIT ? "X.TRANSMIT." : "",
             missing & TRAIT_DEAD_LETTER ? "DLQ." : "");
    shape.tail = traits & TRAIT_GENERATED    ? "0000000000000000"
                 : traits & TRAIT_COMMAND    ? ".COMMAND.QUEUE"
                 : traits & TRAIT_INITIATION ? ".INITQ"
                                             : "";
    return shape;
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool invent(const struct request *request, char out[TEXT_SIZE])
{
    if (try_around_inner(request, out))
        return true;
    const unsigned traits = request->kind == HOLDS_QUEUE ? queue_traits(request->real) : 0;
    const size_t least = telling_prefix_length(request->real, traits);
    const size_t most = least ? ibm_prefix_length(request->real) : 0;
    const enum form form = form_for(request);
    const struct shape shapes[] = {
        plain_shape(request, traits, most > least ? most : least, form),
        plain_shape(request, traits, least, FORM_8),
        plain_shape(request, traits, least, FORM_4),
    };
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        if (try_shape(request, &shapes[i], out))
            return true;
    error_set(request->error,
              "there are more names of the kind '%s' than %zu characters can number",
              name_kinds[request->kind].noun, request->width);
    error_hint(request->error, "anonymise fewer dumps at once, or start a new map");
    return false;
}

// One stand-in serves a name in every field, unless it cannot: a host that is named like its
// system needs an address too.
static bool suits(const struct name *name, const struct request *request)
{
    return strlen(name->stand_in) <= request->width &&
           (name->kind == HOLDS_ADDRESS) == (request->kind == HOLDS_ADDRESS) &&
           (request->kind != HOLDS_QUEUE || name->keeps_traits);
}

// NOLINTNEXTLINE(misc-no-recursion)
const char *stand_in_for(struct stand_ins *stand_ins, enum holds holds, const char *real,
                         size_t width, struct error *error)
{
    if (!*real || (is_common_word(holds, real) && strlen(real) <= width))
        return real;
    const struct request request = {stand_ins, holds <= HOLDS_LABEL ? holds : HOLDS_LABEL, real,
                                    width < STAND_IN_MAX ? width : STAND_IN_MAX, error};
    size_t cursor = 0;
    struct name *name = name_table_next(&stand_ins->names, real, &cursor);
    while (name && !suits(name, &request))
        name = name_table_next(&stand_ins->names, real, &cursor);
    char fresh[TEXT_SIZE];
    if (!name && invent(&request, fresh))
        name = name_table_add(&stand_ins->names, request.kind, real, fresh, error);
    if (!name)
        return NULL;
    name->was_met = true;
    return name->stand_in;
}
