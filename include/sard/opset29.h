#include <sard/generated/opset29.h>
