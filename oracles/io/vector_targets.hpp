#pragma once

// The instruction sets that no kernel is built for. Scalable vectors can have neither operators nor arrays, and NEON
// serves on those processors. A kernel's source includes this before Highway.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
