#include <sard/generated/opset18.h>
