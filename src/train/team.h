/* Data parallelism in one process: the pieces of a batch are shared among replicas.
 *
 * A replica is a view of the trainer with an engine, sums and a place in the batch of its own. All
 * read the one copy of the weights, and only the trainer updates it, from the all-reduced sums. */
#ifndef SARD_TRAIN_TEAM_H
#define SARD_TRAIN_TEAM_H

#include "runtime/backend.h"
#include "runtime/replicas.h"
#include <sard/train.h>

typedef struct Team {
    int count; /* zero without replicas */
    Replicas *replicas;
    struct sard_trainer *views;
} Team;

/* Once all else of the trainer is set up. */
Status adopt_team(struct sard_trainer *trainer, const Backend *backend,
                  const sard_train_options *options, Error *error);
void team_free(Team *team);

/* Replaces the tensor with the sum of each replica's, if there are replicas. */
Status team_add_up(const Team *team, int replica, const Tensor *tensor, Error *error);

#endif
