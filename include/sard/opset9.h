#include <sard/generated/opset9.h>
