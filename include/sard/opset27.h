#include <sard/generated/opset27.h>
