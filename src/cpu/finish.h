/* Recognises the programs that a kernel can apply in its registers, as a Finish. */
#ifndef SARD_CPU_FINISH_H
#define SARD_CPU_FINISH_H

#include "cpu/kernel.h"

/* How much of the output's shape a float operand has. */
typedef enum Extent { EXTENT_OTHER, EXTENT_SCALAR, EXTENT_ROW, EXTENT_WHOLE } Extent;

/* Zero stands for no slot: that one is the kernel's own result. */
typedef struct FinishSlots {
    bool matches, clips;
    uint8_t bias, addend, gate, low, high;
} FinishSlots;

/* `extents` are by operand. */
FinishSlots match_finish(const Program *program, const Extent *extents);
/* `data` is by slot. */
Finish locate_finish(const FinishSlots *slots, char *const *data);

#endif
