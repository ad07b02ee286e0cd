#include <sard/generated/opset7.h>
