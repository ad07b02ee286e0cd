#include <sard/generated/opset15.h>
