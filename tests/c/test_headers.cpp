// The public headers can be included and linked from C++.
#include <sard/sard.h>

int main() {
    sard_builder *builder = sard_builder_new(0);
    const sard_dim sizes[] = {{-1, "batch"}, {3, nullptr}};
    int rank = sard_value_rank(sard_input(builder, "x", SARD_FLOAT32, {sizes, 2}));
    sard_builder_free(builder);
    return rank == 2 ? 0 : 1;
}
