#include <sard/generated/opset14.h>
