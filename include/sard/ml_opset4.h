#include <sard/generated/ml_opset4.h>
