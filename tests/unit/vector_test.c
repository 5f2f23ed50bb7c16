#include "queries/engine/memo/vector.h"

#include <criterion/criterion.h>
#include <stdio.h>

TestSuite(vector, .timeout = 20);

Test(vector, numbers_survive_each_widening)
{
    static const double numbers[] = {0, 254, 255, 65535, 4294967294, 4294967295, -3, 0.25, 8e15};
    struct vector vector = {0};
    cr_assert(vector_add(&vector, value_null()));
    for (size_t count = 1; count <= sizeof numbers / sizeof *numbers; count++) {
        cr_assert(vector_add(&vector, value_real(numbers[count - 1])));
        cr_assert(isnan(vector_number(&vector, 0)));
        for (size_t row = 1; row <= count; row++)
            cr_assert_eq(vector_number(&vector, row), numbers[row - 1]);
    }
    vector_free(&vector);
}

Test(vector, a_run_of_one_value_takes_no_room_until_it_ends)
{
    struct vector vector = {0};
    for (int row = 0; row < 1000; row++)
        cr_assert(vector_add(&vector, value_integer(70000)));
    cr_assert_eq(vector_bytes(&vector), 0);
    cr_assert(vector_add(&vector, value_integer(1)));
    cr_assert_eq(vector_number(&vector, 999), 70000);
    cr_assert_eq(vector_number(&vector, 1000), 1);
    vector_free(&vector);
}

Test(vector, equal_texts_share_a_cell_and_a_prefix_does_not)
{
    struct vector vector = {0};
    for (int row = 0; row < 30000; row++) {
        char text[16];
        snprintf(text, sizeof text, "Q%d", row % 10000);
        cr_assert(vector_add(&vector, value_string(text)));
    }
    cr_assert_eq(vector.text_count, 10000);
    cr_assert_eq(vector_cell(&vector, 12), vector_cell(&vector, 20012));
    cr_assert_str_eq(vector_text(&vector, 29999), "Q9999");
    vector_free(&vector);
}

Test(vector, what_it_could_not_give_back_is_refused)
{
    struct vector vector = {0};
    cr_assert(vector_add(&vector, value_integer(7)));
    cr_assert_not(vector_add(&vector, value_string("7")));
    cr_assert_not(vector_add(&vector, value_integer(INT64_MAX)));
    vector_free(&vector);
}
