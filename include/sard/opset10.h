#include <sard/generated/opset10.h>
