#include <sard/generated/opset8.h>
