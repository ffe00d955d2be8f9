/* Subgroup operations made from others, for compilers that lack their extension. */

int glsl_elect(void)
{
    return all((sub_group_ballot(1) & get_sub_group_lt_mask()) == 0u);
}

/* Combines `count` lanes from `first` on. The whole subgroup must call it. */
TYPE glsl_gather_OPERATION_TYPE(TYPE value, uint first, uint count)
{
    TYPE result = glsl_identity_OPERATION_TYPE();
    for (uint lane = 0; lane < get_sub_group_size(); lane++) {
        TYPE other = sub_group_shuffle(value, lane);
        result = lane - first < count ? glsl_combine_OPERATION_TYPE(result, other) : result;
    }
    return result;
}

/* Or, xor and add. */
TYPE glsl_identity_OPERATION_TYPE(void)
{
    return 0;
}

TYPE glsl_identity_mul_TYPE(void)
{
    return 1;
}

TYPE glsl_identity_and_TYPE(void)
{
    return (TYPE)-1;
}

int glsl_identity_logical_and_int(void)
{
    return 1;
}

TYPE glsl_identity_min_TYPE(void)
{
    return GREATEST;
}

TYPE glsl_identity_max_TYPE(void)
{
    return LEAST;
}

TYPE glsl_combine_add_TYPE(TYPE left, TYPE right)
{
    return left + right;
}

/* Without the 1u, two ushorts would be multiplied as ints, and could overflow. */
TYPE glsl_combine_mul_TYPE(TYPE left, TYPE right)
{
    return 1u * left * right;
}

/* A NaN loses to any number. */
TYPE glsl_combine_min_TYPE(TYPE left, TYPE right)
{
    return right < left ? right : left;
}

TYPE glsl_combine_max_TYPE(TYPE left, TYPE right)
{
    return right > left ? right : left;
}

TYPE glsl_combine_and_TYPE(TYPE left, TYPE right)
{
    return left & right;
}

TYPE glsl_combine_or_TYPE(TYPE left, TYPE right)
{
    return left | right;
}

TYPE glsl_combine_xor_TYPE(TYPE left, TYPE right)
{
    return left ^ right;
}

int glsl_combine_logical_and_int(int left, int right)
{
    return left && right;
}

int glsl_combine_logical_or_int(int left, int right)
{
    return left || right;
}

int glsl_combine_logical_xor_int(int left, int right)
{
    return left != right;
}
