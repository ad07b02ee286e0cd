#include <sard/generated/ml_opset3.h>
