/* Changing the batch size: following the batch through a graph, repairing the nodes that have the
 * old size baked in, and verifying the result. */
#ifndef SARD_EDIT_BATCH_H
#define SARD_EDIT_BATCH_H

#include "edit/editor.h"
#include "edit/edits.h"

/* Where a value holds the batch. The size of its axis is outer * batch * inner, in that order in
 * memory: [batch * heads] has outer 1, and [length * batch] has inner 1. */
typedef struct Placement {
    bool is_batched;
    bool counts_examples; /* integers made from a Range over the batch */
    int axis;
    Dim outer;
} Placement;

typedef enum RepairKind {
    SCALE_SIZES, /* some entries of a list of sizes grow with the batch */
    SET_SHAPE,   /* the node becomes a Reshape to its old shape, with the batch's axis open */
    REPEAT,      /* an input without a batch gets a copy for each example */
    OFFSET,      /* indices into the first example move on to each one's own */
    SET_ATTRIBUTES,
} RepairKind;

typedef struct Repair {
    RepairKind kind;
    Node *node;
    int input;
    uint32_t entries; /* one bit each */
    Placement place;  /* of the input once repaired; for SET_SHAPE, of the output */
    int data_axis;    /* for OFFSET: where the tensor that is indexed has the batch */
    Attrs attrs;
} Repair;

typedef struct BatchPlan {
    int64_t size;       /* the old one */
    Placement *places;  /* by value id */
    size_t value_count; /* before the repairs */
    LIST(Repair) repairs;
} BatchPlan;

/* Starts from the placements of the inputs. Changes nothing in the graph. */
Status plan_batch(Editor *e, BatchPlan *plan);

/* Runs both models, and compares each example's share of the outputs. `places` has the ids of
 * `edited`; the source's values are found by name. */
Status verify_batch(const Model *source, const Model *edited, const BatchPlan *plan,
                    int64_t new_size, const Machine *machine, Error *error);

#endif
