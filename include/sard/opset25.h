#include <sard/generated/opset25.h>
