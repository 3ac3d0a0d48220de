#pragma once

// Two tiny games of our own, each with a chest whose lid opens.

#include "oracles/io/memory_source.hpp"

namespace animaudit::test {

io::Files unity_game();
io::Files godot_game();
/// An AnimationLibrary of Godot 4 in the binary form, with one clip of that name and length.
std::string binary_library(const std::string& clip, float seconds, bool is_compressed);

}  // namespace animaudit::test
