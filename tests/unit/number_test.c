#include "cmd/text/number.h"

#include "cmd/cli/message.h"
#include "parsers/base/clock.h"
#include "schema/sql.h"

#include <criterion/criterion.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

static void expect_plain(struct value number, const char *expected)
{
    char text[NUMBER_SIZE];
    cr_expect_eq(format_number(&number, text), strlen(expected));
    cr_expect_str_eq(text, expected);
}

static void expect_for_people(struct value number, int decimals, const char *expected)
{
    sqlite3_str *text = sqlite3_str_new(NULL);
    append_for_people(text, &number, decimals);
    cr_expect_str_eq(text_of(text), expected);
    text_free(text);
}

static int decimals_of(double real)
{
    const struct value number = value_real(real);
    return decimals_to_show(&number);
}

static bool read_moment(const char *text, int64_t *moment)
{
    const struct value value = value_string(text);
    return moment_of_value(&value, moment);
}

Test(number, an_integer_keeps_every_digit)
{
    expect_plain(value_integer(0), "0");
    expect_plain(value_integer(-10), "-10");
    expect_plain(value_integer(INT64_MAX), "9223372036854775807");
    expect_plain(value_integer(INT64_MIN), "-9223372036854775808");
}

Test(number, a_whole_real_has_no_decimals_and_no_exponent)
{
    expect_plain(value_real(1200), "1200");
    expect_plain(value_real(-0.0), "0");
    expect_plain(value_real(0x1p64), "18446744073709551616");
}

Test(number, a_fraction_has_a_leading_zero_and_no_trailing_ones)
{
    expect_plain(value_real(0.5), "0.5");
    expect_plain(value_real(-0.000012), "-0.000012");
    expect_plain(value_real(100.01), "100.01");
    expect_plain(value_real(0.1 + 0.2), "0.3");
    expect_plain(value_real(1.0 / 3), "0.333333333333333");
}

Test(number, the_largest_and_the_smallest_reals_fit)
{
    expect_plain(value_real(-DBL_MAX), "-1.79769313486232e+308");
    expect_plain(value_real(DBL_MIN), "2.2250738585072e-308");
}

Test(number, any_real_reads_back_to_15_digits)
{
    uint64_t state = 1;
    for (int i = 0; i < 20000; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        const double digits = (double)((int64_t)(state >> (14 + i % 48)) * (i % 2 ? 1 : -1));
        const struct value number = value_real(digits / pow(10, i % 13));
        char text[NUMBER_SIZE];
        format_number(&number, text);
        if (fabs(strtod(text, NULL) - number.real) > fabs(number.real) * 1e-14)
            cr_assert_fail("%.17g came out as %s", number.real, text);
    }
}

Test(number, a_rounded_number_shows_its_decimals_and_any_other_three)
{
    cr_expect_eq(decimals_of(7), 0);
    cr_expect_eq(decimals_of(7.25), 2);
    cr_expect_eq(decimals_of(0.000001), 6);
    cr_expect_eq(decimals_of(2.0 / 3), 3);
}

Test(number, people_get_thousands_separators_and_the_columns_decimals)
{
    expect_for_people(value_integer(-123456), 0, "-123,456");
    expect_for_people(value_integer(1234), 2, "1,234.00");
    expect_for_people(value_real(-1234567.5), 2, "-1,234,567.50");
    expect_for_people(value_real(-0.25), 2, "-0.25");
    expect_for_people(value_real(999.999), 2, "1,000.00");
}

Test(number, a_small_number_is_never_shown_to_people_as_zero)
{
    expect_for_people(value_real(0.0004), 2, "0.0004");
    expect_for_people(value_real(6.0662e-05), 2, "0.000061");
    expect_for_people(value_real(0), 2, "0.00");
}

Test(number, groups_are_of_three_digits_from_the_right)
{
    cr_expect_str_eq(grouped(999).text, "999");
    cr_expect_str_eq(grouped(-999).text, "-999");
    cr_expect_str_eq(grouped(1000).text, "1,000");
    cr_expect_str_eq(grouped(INT64_MIN).text, "-9,223,372,036,854,775,808");
}

Test(number, only_a_real_date_or_time_is_a_moment)
{
    int64_t moment;
    cr_assert(read_moment("1970-01-03", &moment));
    cr_expect_eq(moment, 2 * DAY_US);
    cr_assert(read_moment("2000-03-01 00:00:01", &moment));
    cr_expect_eq(moment, INT64_C(951868801) * SECOND_US);
    cr_expect_not(read_moment("2025-02-29", &moment));
    cr_expect_not(read_moment("2025-03-01 24:00:00", &moment));
    cr_expect_not(read_moment("2025-03-01T10:00:00", &moment));
    cr_expect_not(read_moment("PAY.-REPLY", &moment));
}
