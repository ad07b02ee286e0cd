#include <sard/generated/opset20.h>
