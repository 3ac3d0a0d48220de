#pragma once

// The budget that a Rive or a Lottie file can be given.

#include "checks/context.hpp"

namespace animaudit::checks {

inline constexpr Option max_file_size{
    .key = "max_file_size", .unit = "KiB", .doc = "Largest file.", .is_contract = true};
inline constexpr Option max_image_memory{.key = "max_image_memory",
                                         .unit = "MiB",
                                         .doc = "Most that the images may take once decoded, at 4 bytes a pixel.",
                                         .is_contract = true};
inline constexpr Option max_keyframes{
    .key = "max_keyframes", .doc = "Most keyframes in all the animations.", .is_contract = true};

void hold_to_budget(std::uint64_t file_bytes, double image_bytes, std::size_t keyframes, Context& context);

}  // namespace animaudit::checks
