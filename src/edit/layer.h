/* Linear layers and convolutions, however their weights are stored. */
#ifndef SARD_EDIT_LAYER_H
#define SARD_EDIT_LAYER_H

#include "edit/editor.h"

typedef struct Layer {
    Node *node;              /* the product. Its input 1 is, or comes from, the weight. */
    Value *weight;           /* as it is stored */
    Value *input, *output;   /* floats, also where the product is of integers */
    int64_t inputs, outputs; /* features, or channels */
    bool is_convolution;
    bool is_quantized; /* by the operator itself, so input 1 is not a float */
} Layer;

/* Whether the value is the output of a layer, before any bias that another node adds. */
bool match_layer(Value *output, Layer *layer);
/* "encoder.layer.0.query", or the weight's name if the file has no trace of that. */
const char *layer_module(Editor *e, const Layer *layer);

/* The shape of a plain weight from this layer's input to `outputs` features: [inputs, outputs], or
 * a convolution's own. */
Tensor layer_weight_like(const Layer *layer, int64_t outputs);
/* Applies such a weight to the layer's input. `bias` may be NULL. */
Value *build_layer(Editor *e, const Layer *layer, Value *weight, Value *bias);

/* In the metadata of an adapter's first matrix. */
#define ADAPTER_KEY "sard.lora"
/* In that of a parameter that adding adapters froze: its mark before, or "". */
#define FROZEN_KEY "sard.lora.frozen"

/* output = base + input * down * up * scale */
typedef struct Adapter {
    Value *base, *down, *up;
    double scale;
} Adapter;

bool match_adapter(const Value *output, Adapter *adapter);

#endif
