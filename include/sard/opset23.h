#include <sard/generated/opset23.h>
