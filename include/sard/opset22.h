#include <sard/generated/opset22.h>
