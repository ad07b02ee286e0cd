#include <sard/generated/opset21.h>
