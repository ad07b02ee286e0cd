#include <sard/generated/opset6.h>
