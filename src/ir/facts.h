/* What is known of a value before it is computed. */
#ifndef SARD_IR_FACTS_H
#define SARD_IR_FACTS_H

#include "ir/dim.h"
#include "ir/tensor.h"

/* The longest integer tensor whose contents are tracked: Pad's, at the highest rank. */
enum { MAX_CONTENTS = 2 * MAX_RANK, UNKNOWN_RANK = -1 };

typedef enum ValueKind {
    VALUE_TENSOR,
    VALUE_SEQUENCE,
    VALUE_OPTIONAL,
    VALUE_MAP,
    VALUE_OTHER
} ValueKind;

/* A collection has the type and shape of the tensors in it, and there a size that depends on data
 * may differ from item to item. A map has the type of its values. */
typedef struct Facts {
    ValueKind kind;
    ValueKind item_kind; /* of a sequence or an optional */
    DType dtype;         /* SARD_UNDEFINED if unknown */
    int rank;            /* or UNKNOWN_RANK */
    const Dim *dims;
    union {
        /* The elements of a small integer or boolean tensor, as sizes. This is how the arithmetic
         * that exporters do on shapes is followed, and then dropped. */
        const Dim *contents;
        const struct Items *items; /* of a sequence whose length is known */
    };
    const Tensor *data; /* of a constant */
} Facts;

enum { MOST_ITEMS_KNOWN = 256 };

typedef struct Items {
    Dim length;
    const Facts *each; /* or NULL */
} Items;

#define UNKNOWN_FACTS ((Facts){.rank = UNKNOWN_RANK})

/* Working space for a shape, or for a small tensor's contents. */
typedef struct DimList {
    int count;
    Dim at[MAX_CONTENTS];
} DimList;

typedef struct IntList {
    int count;
    int64_t at[MAX_CONTENTS];
} IntList;

/* The tensor's type and shape, without its data. False when memory runs out. */
bool facts_of_shape(Facts *facts, const Tensor *tensor, Arena *arena);

/* Only the kind, the type and the shape. */
Facts facts_without_contents(const Facts *facts);
/* Those, with a new unknown for each size that depends on data. False when memory runs out. */
bool facts_loosened(const Facts *facts, Symbols *symbols, Facts *loosened);
/* The kind of value that a run-time tensor of this type is. */
ValueKind kind_of_dtype(DType dtype);
/* "a tensor", "a sequence" */
const char *kind_text(ValueKind kind);

/* Whether it is a tensor of known type and rank. */
bool facts_are_known(const Facts *facts);
/* Whether not even its kind or its type is known. */
bool facts_are_untyped(const Facts *facts);
bool facts_shape_is_fixed(const Facts *facts);
/* True if the shapes are equal for all inputs. */
bool facts_same_shape(const Facts *a, const Facts *b);
/* True if no value could fit both. */
bool facts_contradict(const Facts *a, const Facts *b);
/* The number of elements, or -1 unless it is fixed. */
int64_t facts_fixed_count(const Facts *facts);
/* The type and the shape, which must be fixed, with no data. */
Status facts_to_tensor(const Facts *facts, Tensor *tensor, Error *error);
DimList facts_shape(const Facts *facts);
/* Counts from the end if the axis is negative. */
Dim facts_dim(const Facts *facts, int axis);

/* The elements of a small integer tensor, if they are known; `facts` may be NULL. */
bool facts_contents(const Facts *facts, DimList *contents);
/* The same, if they are all fixed. */
bool facts_ints(const Facts *facts, IntList *ints);
/* The element of a constant that has exactly one; `facts` may be NULL. */
bool facts_scalar(const Facts *facts, double *value);

/* "float32 [batch, 3]" */
Phrase facts_text(const Facts *facts);
Phrase facts_shape_text(const Facts *facts);

#endif
