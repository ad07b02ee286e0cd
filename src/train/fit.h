/* Training and evaluating on a whole data set, batch by batch. */
#ifndef SARD_TRAIN_FIT_H
#define SARD_TRAIN_FIT_H

#include "train/batches.h"
#include "train/trainer.h"

/* Evaluates the first `most` batches, or as many as there are. */
Status evaluate_batches(Trainer *trainer, Batches *batches, int64_t most, sard_metrics *metrics,
                        Error *error);
Status trainer_evaluate(Trainer *trainer, const DataSet *data, int64_t batch_size,
                        sard_metrics *metrics, Error *error);

/* Files of ONNX lie outside this layer, so the caller says how a checkpoint is saved and loaded. */
typedef struct CheckpointFormat {
    Status (*save)(Trainer *trainer, const char *path, Error *error);
    Status (*load)(Trainer *trainer, const char *path, Error *error);
} CheckpointFormat;

/* `held_out`, which may be NULL, stands for that of the options. */
Status trainer_fit(Trainer *trainer, const DataSet *data, const DataSet *held_out,
                   const sard_fit_options *options, CheckpointFormat format, Error *error);

/* Adds an epoch's last report to a CSV file. A trainer's first epoch starts the file anew. */
Status log_epoch(const char *path, const Position *position, const sard_progress *report,
                 Error *error);

#endif
