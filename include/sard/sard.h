/* sard builds, rewrites, runs and trains ONNX models.
 *
 * Handles are opaque, and every one that a call hands over has one `_free`, which accepts NULL.
 * They may be freed in any order. The library never aborts, exits or prints. */
#ifndef SARD_SARD_H
#define SARD_SARD_H

#include <sard/attributes.h>
#include <sard/builder.h>
#include <sard/check.h>
#include <sard/custom.h>
#include <sard/debug.h>
#include <sard/device.h>
#include <sard/edit.h>
#include <sard/fit.h>
#include <sard/limits.h>
#include <sard/loss.h>
#include <sard/model.h>
#include <sard/optimizer.h>
#include <sard/replicas.h>
#include <sard/rewrite.h>
#include <sard/session.h>
#include <sard/stream.h>
#include <sard/train.h>
#include <sard/typed.h>
#include <sard/types.h>

#endif
