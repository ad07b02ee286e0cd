#include <sard/generated/opset12.h>
