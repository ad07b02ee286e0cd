#include <sard/generated/ml_opset1.h>
