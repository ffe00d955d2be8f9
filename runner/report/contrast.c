/*
 * A rule is a few traits, and holds for the cases that have them all. It is worth what it explains:
 * the gain in log-likelihood from giving its cases a rate of failure of their own, less a price for
 * each trait. The price keeps out coincidences, which are many among thousands of traits.
 */
#include "runner/report/contrast.h"

#include <math.h>

enum {
    MAX_TERMS = 3,
    BEAM_WIDTH = 16, /* rules of one length that are tried with one more trait */
    RARE_ONE_IN = 4,
    WORD_BITS = 64,
};

#define TERM_PRICE 5.0

typedef enum {
    TRAIT_CONTENT, /* of Result.traits */
    TRAIT_PREFIX,  /* of the case's name, which is all that older results have */
    TRAIT_PART,    /* of the name, after its spec's */
} TraitKind;

/* Sets of cases have a bit for each failure, and from a later word on one for each pass. */
typedef struct {
    TraitKind kind;
    char *text;
    double price;
    uint64_t cases[];
} Trait;

struct Contrast {
    const GPtrArray *failures;
    size_t pass_count;
    size_t failure_words;
    size_t words;
    GPtrArray *traits; /* those of any failure */
    uint64_t *remaining;
    size_t remaining_count;
};

typedef struct {
    const Trait *terms[MAX_TERMS];
    unsigned length;
    size_t failures;
    size_t passes;
    double worth;
} Rule;

static void trait_free(void *trait)
{
    g_free(((Trait *)trait)->text);
    g_free(trait);
}

static void set_bit(uint64_t *set, size_t bit)
{
    set[bit / WORD_BITS] |= (uint64_t)1 << bit % WORD_BITS;
}

static bool has_bit(const uint64_t *set, size_t bit)
{
    return set[bit / WORD_BITS] >> bit % WORD_BITS & 1;
}

/* Of traits that fit equally well, one that says more of a cause is a little cheaper. */
static double find_price(TraitKind kind, const char *text)
{
    static const char *const plumbing[] = {
        "OpLoad",    "OpStore",        "OpComposite*",   "OpVectorShuffle*", "OpLoad *",
        "OpStore *", "OpFunctionCall", "OpReturnValue*", "OpBitcast*",       "OpBranchConditional",
        "-cl-std=*", "the *"};
    if (kind != TRAIT_CONTENT)
        return TERM_PRICE + 0.5 + 0.1 * kind - 0.001 * (double)MIN(strlen(text), 50);
    double price = TERM_PRICE + (strchr(text, ' ') ? 0.01 : 0);
    for (size_t n = 0; n < G_N_ELEMENTS(plumbing); n++)
        price += g_pattern_match_simple(plumbing[n], text) ? 0.1 : 0;
    return price;
}

/* Only a failure brings in a new trait. */
static void note_trait(Contrast *contrast, GHashTable *const *known, TraitKind kind,
                       const char *text, size_t bit)
{
    Trait *trait = g_hash_table_lookup(known[kind], text);
    if (!trait && bit < contrast->failures->len) {
        trait = g_malloc0(sizeof *trait + contrast->words * sizeof *trait->cases);
        trait->kind = kind;
        trait->text = g_strdup(text);
        trait->price = find_price(kind, text);
        g_ptr_array_add(contrast->traits, trait);
        g_hash_table_insert(known[kind], trait->text, trait);
    }
    if (trait)
        set_bit(trait->cases, bit);
}

static void note_result(Contrast *contrast, GHashTable *const *known, const Result *result,
                        size_t bit)
{
    for (char **trait = result->traits; *trait; trait++)
        note_trait(contrast, known, TRAIT_CONTENT, *trait, bit);
    const char *name = result->name;
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
        size_t length = dot - name;
        if (length < strlen(result->spec_name))
            continue;
        g_autofree char *prefix = g_strndup(name, length);
        g_autofree char *part = g_strndup(dot + 1, strcspn(dot + 1, "."));
        note_trait(contrast, known, TRAIT_PREFIX, prefix, bit);
        note_trait(contrast, known, TRAIT_PART, part, bit);
    }
}

Contrast *contrast_new(const GPtrArray *failures, const GPtrArray *passes)
{
    Contrast *contrast = g_new(Contrast, 1);
    size_t failure_words = failures->len / WORD_BITS + 1;
    *contrast = (Contrast){
        .failures = failures,
        .pass_count = passes->len,
        .failure_words = failure_words,
        .words = failure_words + passes->len / WORD_BITS + 1,
        .traits = g_ptr_array_new_with_free_func(trait_free),
        .remaining = g_new0(uint64_t, failure_words),
        .remaining_count = failures->len,
    };
    g_autoptr(GHashTable) contents = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) prefixes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) parts = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTable *const known[] = {contents, prefixes, parts};
    for (unsigned n = 0; n < failures->len; n++) {
        set_bit(contrast->remaining, n);
        note_result(contrast, known, failures->pdata[n], n);
    }
    for (unsigned n = 0; n < passes->len; n++)
        note_result(contrast, known, passes->pdata[n], failure_words * WORD_BITS + n);
    return contrast;
}

void contrast_free(Contrast *contrast)
{
    if (!contrast)
        return;
    g_ptr_array_unref(contrast->traits);
    g_free(contrast->remaining);
    g_free(contrast);
}

static uint64_t rule_word(const Contrast *contrast, const Rule *rule, size_t word)
{
    uint64_t cases = word < contrast->failure_words ? contrast->remaining[word] : UINT64_MAX;
    for (unsigned n = 0; n < rule->length; n++)
        cases &= rule->terms[n]->cases[word];
    return cases;
}

static size_t rule_count(const Contrast *contrast, const Rule *rule, size_t from, size_t to)
{
    size_t count = 0;
    for (size_t word = from; word < to; word++)
        count += __builtin_popcountll(rule_word(contrast, rule, word));
    return count;
}

/* Of these outcomes, at the rate of failure that they show. */
static double log_likelihood(size_t failures, size_t passes)
{
    if (!failures || !passes)
        return 0;
    double rate = (double)failures / (double)(failures + passes);
    return (double)failures * log(rate) + (double)passes * log(1 - rate);
}

/* False if failures are no more common among its cases than among the others. */
static bool rule_weigh(const Contrast *contrast, Rule *rule)
{
    size_t failures = contrast->remaining_count;
    size_t passes = contrast->pass_count;
    rule->failures = rule_count(contrast, rule, 0, contrast->failure_words);
    if (!rule->failures)
        return false;
    rule->passes = rule_count(contrast, rule, contrast->failure_words, contrast->words);
    rule->worth = log_likelihood(rule->failures, rule->passes) +
                  log_likelihood(failures - rule->failures, passes - rule->passes) -
                  log_likelihood(failures, passes);
    for (unsigned n = 0; n < rule->length; n++)
        rule->worth -= rule->terms[n]->price;
    return rule->failures * passes > rule->passes * failures;
}

/* It keeps the best, in order. Of those with the same counts, which mostly are the same, it keeps
 * one. */
static void beam_offer(GArray *beam, const Rule *rule)
{
    unsigned place = 0;
    for (; place < beam->len && g_array_index(beam, Rule, place).worth >= rule->worth; place++) {
        const Rule *better = &g_array_index(beam, Rule, place);
        if (better->failures == rule->failures && better->passes == rule->passes)
            return;
    }
    g_array_insert_vals(beam, place, rule, 1);
    g_array_set_size(beam, MIN(beam->len, BEAM_WIDTH));
}

static bool rule_is_credible(const Contrast *contrast, const Rule *rule)
{
    /* Some name or mix of traits singles out any one case. */
    if (rule->failures == 1)
        return !rule->passes && rule->length == 1 && rule->terms[0]->kind == TRAIT_CONTENT;
    if (rule->failures >= rule->passes)
        return true;
    /*
     * A fault in a common operation may show in few of the cases that have it. So may two faults
     * that share a trait by chance, so such a rule pays once more. Where very few fail, the trait
     * is only what a kind of case has, such as every kernel of one language.
     */
    return rule->failures == contrast->failures->len && rule->worth > TERM_PRICE &&
           rule->passes <= RARE_ONE_IN * rule->failures &&
           rule->passes <= contrast->pass_count / RARE_ONE_IN;
}

static void extend(const Contrast *contrast, const Rule *base, bool all, GArray *beam, Rule *best)
{
    for (unsigned n = 0; n < contrast->traits->len; n++) {
        Rule rule = *base;
        rule.terms[rule.length++] = contrast->traits->pdata[n];
        if (!rule_weigh(contrast, &rule) || (base->length && rule.passes == base->passes) ||
            (all && rule.failures < contrast->remaining_count))
            continue;
        if (rule.worth > best->worth && rule_is_credible(contrast, &rule))
            *best = rule;
        if (rule.passes)
            beam_offer(beam, &rule);
    }
}

/* It has no terms if none is worth anything. */
static Rule find_best(const Contrast *contrast, bool all)
{
    Rule best = {0};
    g_autoptr(GArray) beam = g_array_new(false, false, sizeof(Rule));
    g_array_append_val(beam, best);
    for (unsigned length = 0; length < MAX_TERMS; length++) {
        g_autoptr(GArray) shorter = g_steal_pointer(&beam);
        beam = g_array_new(false, false, sizeof(Rule));
        for (unsigned n = 0; n < shorter->len; n++)
            extend(contrast, &g_array_index(shorter, Rule, n), all, beam, &best);
    }
    return best;
}

static bool rule_has_content(const Rule *rule)
{
    bool has_content = false;
    for (unsigned n = 0; n < rule->length; n++)
        has_content |= rule->terms[n]->kind == TRAIT_CONTENT;
    return has_content;
}

/* A name says where failures are and not why, so it gets the rarest trait that they all have. */
static Rule add_content(const Contrast *contrast, const Rule *named)
{
    Rule best = *named;
    if (named->length == MAX_TERMS || rule_has_content(named))
        return best;
    double most = 0;
    for (unsigned n = 0; n < contrast->traits->len; n++) {
        Rule alone = {{contrast->traits->pdata[n]}, 1};
        Rule both = *named;
        both.terms[both.length++] = alone.terms[0];
        if (rule_has_content(&alone) && rule_weigh(contrast, &alone) && alone.worth > most &&
            alone.passes <= RARE_ONE_IN * named->failures && rule_weigh(contrast, &both) &&
            both.failures == named->failures) {
            most = alone.worth;
            best = both;
        }
    }
    return best;
}

static void append_terms(GString *text, const Rule *rule, TraitKind kind, const char *joint,
                         const char *before, const char *after)
{
    for (unsigned n = 0; n < rule->length; n++) {
        if (rule->terms[n]->kind != kind)
            continue;
        g_string_append_printf(text, "%s%s%s%s", joint, before, rule->terms[n]->text, after);
        joint = " and ";
    }
}

static char *rule_describe(const Rule *rule)
{
    GString *text = g_string_new(NULL);
    if (rule->passes)
        g_string_printf(text, "in %zu of %zu cases", rule->failures, rule->failures + rule->passes);
    else
        g_string_assign(text, rule->failures == 1 ? "in the one case" : "in every case");
    append_terms(text, rule, TRAIT_PREFIX, " of ", "", ".*");
    append_terms(text, rule, TRAIT_PART, " named for ", "'", "'");
    append_terms(text, rule, TRAIT_CONTENT, " with ", "", "");
    return g_string_free(text, false);
}

char *contrast_take(Contrast *contrast, bool all, GPtrArray *taken)
{
    Rule rule = find_best(contrast, all);
    if (!rule.length)
        return NULL;
    rule = add_content(contrast, &rule);
    g_autofree uint64_t *cases = g_new0(uint64_t, contrast->failure_words);
    for (size_t word = 0; word < contrast->failure_words; word++) {
        cases[word] = rule_word(contrast, &rule, word);
        contrast->remaining[word] &= ~cases[word];
    }
    for (unsigned n = 0; n < contrast->failures->len; n++) {
        if (has_bit(cases, n))
            g_ptr_array_add(taken, contrast->failures->pdata[n]);
    }
    contrast->remaining_count -= rule.failures;
    return rule_describe(&rule);
}

void contrast_list_rest(const Contrast *contrast, GPtrArray *rest)
{
    for (unsigned n = 0; n < contrast->failures->len; n++) {
        if (has_bit(contrast->remaining, n))
            g_ptr_array_add(rest, contrast->failures->pdata[n]);
    }
}
