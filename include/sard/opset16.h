#include <sard/generated/opset16.h>
