/* The edits behind <sard/edit.h>. Their arguments have been checked for NULL. */
#ifndef SARD_EDIT_EDITS_H
#define SARD_EDIT_EDITS_H

#include "ir/model.h"
#include "runtime/backend.h"
#include <sard/edit.h>

/* Where an edit runs a model, if it has to. */
typedef struct Machine {
    const Backend *backend;
    sard_compute_options options;
} Machine;

Status extract_model(const Model *model, sard_names inputs, sard_names outputs, Model **edited,
                     Error *error);
Status rename_in_model(const Model *model, sard_names from, sard_names to, Model **edited,
                       Error *error);
Status tie_parameters(const Model *model, sard_names names, Model **edited, Error *error);
Status rebatch_model(const Model *model, const sard_rebatch_options *options,
                     const Machine *machine, Model **edited, Error *error);
Status replace_head(const Model *model, const sard_head_options *options, Model **edited,
                    Error *error);
Status add_lora(const Model *model, const sard_lora_options *options, Model **edited, Error *error);
Status merge_lora(const Model *model, const Machine *machine, Model **edited, Error *error);
Status add_preprocessing(const Model *model, const char *input,
                         const sard_preprocess_options *options, Model **edited, Error *error);

/* Runs the model once. The results, one for each name, or each output if none, are in the arena. */
Status run_once(const Model *model, const Machine *machine, sard_feeds feeds, sard_names fetches,
                Arena *arena, Tensor **results, Error *error);

#endif
