# A toolchain file: builds for 64-bit Arm with Debian's cross compiler, and runs tests under QEMU.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
# Otherwise the search for a C++ compiler finds the host's.
set(CMAKE_CXX_COMPILER NOTFOUND)
# The oldest instruction set, so that an instruction which not every processor has is a failure.
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu cortex-a53 -L /usr/aarch64-linux-gnu)
