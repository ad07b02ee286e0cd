#include "ops/collection/items.h"

#include "ops/control/bodies.h"

Status check_kind(const Infer *in, int index, ValueKind kind) {
    const Facts *facts = infer_input(in, index);
    if (facts && facts->kind != kind && !facts_are_untyped(facts))
        return INFER_FAIL(in, "its input %d must be %s", index, kind_text(kind));
    return SARD_OK;
}

static Status set_sequence(Infer *in, const Facts *item, const Items *items) {
    in->outputs[0] = (Facts){VALUE_SEQUENCE, item->kind, item->dtype, item->rank, item->dims};
    in->outputs[0].items = items ? arena_copy(in->arena, items, sizeof *items) : NULL;
    TRY_MEMORY(in->outputs[0].items || !items, in->error);
    return SARD_OK;
}

Status infer_sequence_like(Infer *in, const Facts *item, const Dim *length) {
    return set_sequence(in, item, length ? &(Items){*length} : NULL);
}

Status infer_sequence_of(Infer *in, DType dtype, const Facts *each, int64_t count) {
    Facts any = count ? each[0] : (Facts){.dtype = dtype, .rank = UNKNOWN_RANK};
    for (int64_t i = 1; i < count; i++)
        TRY(join_facts(in, &any, &each[i], &any));
    return set_sequence(in, &any, &(Items){dim_of(count), count <= MOST_ITEMS_KNOWN ? each : NULL});
}

Status infer_any_item(const Infer *in, const Facts *collection, Facts *item) {
    TRY_MEMORY(facts_loosened(collection, in->symbols, item), in->error);
    item->kind = collection->item_kind;
    item->item_kind = VALUE_TENSOR;
    return SARD_OK;
}

const Facts *known_items(const Facts *sequence, int64_t *count) {
    const Items *items = sequence->kind == VALUE_SEQUENCE ? sequence->items : NULL;
    *count = items ? items->length.constant : 0;
    return items ? items->each : NULL;
}
