/* Random branches, loops, switches and jumps. */
#include "runner/fuzz/generator.h"

enum {
    MAX_DEPTH = 6,
    MAX_LOOP_DEPTH = 3,
};

static bool may_nest(const Generator *g)
{
    return g->context.flow != FLOW_STRAIGHT && g->context.depth < MAX_DEPTH &&
           g->statements_left > 0;
}

/* Of the body of a construct that starts here. */
static Flow choose_flow(Generator *g, bool may_be_straight)
{
    if (g->context.flow != FLOW_UNIFORM)
        return FLOW_WILD;
    if (random_chance(g, 40))
        return FLOW_UNIFORM;
    return may_be_straight && random_chance(g, 50) ? FLOW_STRAIGHT : FLOW_WILD;
}

/* It ends in the phase that it began in, since it may run again or not at all. */
static void write_body(Generator *g, Context inner)
{
    Context outer = g->context;
    Phase phase = g->phase;
    unsigned places = g->places->len;
    g->context = inner;
    g->context.depth = outer.depth + 1;
    write_statements(g, 1 + random_below(g, 4));
    if (g->phase != phase)
        write_barrier(g, phase);
    g_array_set_size(g->places, places);
    g->context = outer;
}

static void write_header(Generator *g, const char *pattern, Flow flow)
{
    g->wants_uniform = flow == FLOW_UNIFORM;
    write_pattern(g, pattern, type_scalar(SCALAR_UINT32), 2, 0);
    g->wants_uniform = false;
}

bool write_branch(Generator *g)
{
    if (!may_nest(g))
        return false;
    Context inner = g->context;
    inner.flow = choose_flow(g, true);
    start_line(g);
    g_string_append(g->text, RANDOM_OF(g, "", "", "", "", "[[flatten]] ", "[[branch]] "));
    g_string_append(g->text, "if (");
    write_condition(g, inner.flow == FLOW_UNIFORM);
    g_string_append(g->text, ") {\n");
    write_body(g, inner);
    if (random_chance(g, 50)) {
        write_line(g, "} else {");
        write_body(g, inner);
    }
    write_line(g, "}");
    return true;
}

bool write_loop(Generator *g)
{
    if (!may_nest(g) || g->context.loop_depth == MAX_LOOP_DEPTH)
        return false;
    Context inner = g->context;
    inner.flow = choose_flow(g, false);
    inner.loop_depth++;
    inner.breaks = inner.continues = (JumpTarget){true, inner.flow, g->phase};
    char *counter = keep_printf(g, "k%u", g->names++);
    char *end = keep_printf(g, "%uu", 1 + random_below(g, 4));
    if (random_chance(g, 60)) {
        end = keep_printf(g, "n%u", g->names++);
        start_line(g);
        write_header(g, keep_printf(g, "uint %s = $#5;\n", end), inner.flow);
    }
    const char *hint = RANDOM_OF(g, "", "", "", "[[unroll]] ", "[[dont_unroll]] ");
    unsigned form = random_below(g, 6);
    if (form < 2)
        write_line(g, "uint %s = 0u;", counter);
    if (form == 0)
        write_line(g, "%sdo {", hint);
    else if (form == 1)
        write_line(g, "%swhile (%s++ < %s) {", hint, counter, end);
    else if (form == 2)
        write_line(g, "%sfor (uint %s = %s; %s > 0u; %s--) {", hint, counter, end, counter,
                   counter);
    else
        write_line(g, "%sfor (uint %s = 0u; %s < %s; %s++) {", hint, counter, counter, end,
                   counter);
    add_place(
        g, (Place){counter, type_scalar(SCALAR_UINT32), .is_uniform = inner.flow == FLOW_UNIFORM});
    write_body(g, inner);
    g_array_set_size(g->places, g->places->len - 1);
    write_line(g, "%s", form == 0 ? keep_printf(g, "} while (++%s < %s);", counter, end) : "}");
    return true;
}

bool write_switch(Generator *g)
{
    if (!may_nest(g))
        return false;
    Context inner = g->context;
    inner.flow = choose_flow(g, false);
    inner.breaks = (JumpTarget){true, inner.flow, g->phase};
    start_line(g);
    write_header(g, "switch ($#5) {\n", inner.flow);
    unsigned count = 2 + random_below(g, 3);
    unsigned first = random_below(g, 5);
    unsigned default_at = random_below(g, count + 1);
    for (unsigned n = 0; n < count; n++) {
        write_line(g, "%s: {",
                   n == default_at ? "default" : keep_printf(g, "case %uu", (first + 2 * n) % 5));
        write_body(g, inner);
        write_line(g, "%s", random_chance(g, 70) ? "} break;" : "}");
    }
    write_line(g, "}");
    return true;
}

bool write_jump(Generator *g)
{
    const Context *context = &g->context;
    const JumpTarget targets[] = {context->breaks, context->continues, context->returns};
    unsigned kind = random_below(g, G_N_ELEMENTS(targets));
    JumpTarget target = targets[kind];
    if (!target.exists || target.flow != context->flow || target.phase != g->phase)
        return false;
    start_line(g);
    g_string_append(g->text, "if (");
    write_condition(g, context->flow == FLOW_UNIFORM);
    if (kind < 2) {
        g_string_append_printf(g->text, ") %s;\n", kind ? "continue" : "break");
    } else if (g->result) {
        Flow flow = context->flow;
        g->context.flow = FLOW_WILD;
        g_string_append(g->text, ") return ");
        write_value(g, g->result);
        g_string_append(g->text, ";\n");
        g->context.flow = flow;
    } else {
        g_string_append(g->text, ") { results[invocation_index()] = sum; return; }\n");
    }
    return true;
}
