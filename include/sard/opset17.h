#include <sard/generated/opset17.h>
