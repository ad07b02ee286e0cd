// The public headers can be included and linked from C++.
#include <sard/graphcore.h>
#include <sard/opset21.h>
#include <sard/sard.h>

int main() {
    sard_builder *builder = sard_builder_new(SARD_OPSET);
    const sard_dim sizes[] = {{-1, "batch"}, {3, nullptr}};
    sard_Flatten_v21_args flatten{};
    flatten.input = sard_input(builder, "x", SARD_FLOAT32, {sizes, 2});
    flatten.axis = {2, true};
    int64_t columns = sard_value_size(sard_Flatten_v21(builder, &flatten), 1);
    sard_builder_free(builder);
    return columns == 1 ? 0 : 1;
}
