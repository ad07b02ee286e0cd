#include <sard/generated/opset24.h>
