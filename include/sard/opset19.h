#include <sard/generated/opset19.h>
