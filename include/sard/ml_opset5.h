#include <sard/generated/ml_opset5.h>
