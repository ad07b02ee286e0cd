#include <sard/generated/ml_opset2.h>
