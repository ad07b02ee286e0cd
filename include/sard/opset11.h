#include <sard/generated/opset11.h>
