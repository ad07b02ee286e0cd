#include <sard/generated/opset26.h>
