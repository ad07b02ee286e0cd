#include <sard/generated/opset28.h>
