#pragma once

// Signs in the code that a name which reaches a call may never be used there.

#include <string_view>

#include "oracles/code/value.hpp"

namespace animaudit::project {

bool has_kind(const code::Conditions& conditions, code::Condition::Kind kind);

/// Code may try one name and fall back on another, or ask first whether the file has it.
bool is_probe(const code::Value& name, const code::Node& call);

/// Code often passes a word such as "none" that it tests for before it comes to the player.
bool may_be_ruled_out(const code::Value& name, const code::Node& call);

/// By a file such as Pet.ios.tsx, or by a test of `Platform`.
bool is_for_one_platform(const code::Value& file_name, const code::Node& call);

/// Whether the function around a call tests the build type or the flavour.
bool asks_for_its_build(const code::Node& call);

bool speaks_of_downloads(std::string_view code);

}  // namespace animaudit::project
