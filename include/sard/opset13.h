#include <sard/generated/opset13.h>
