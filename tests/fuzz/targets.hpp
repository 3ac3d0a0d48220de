#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "oracles/io/memory_source.hpp"

namespace animaudit::fuzz {

/// An input is one byte that picks one of `slots`, and then the bytes that take that file's place.
struct Target {
  /// The files around it, which stay as they are.
  io::Files context;
  io::Files slots;
  /// Throws or crashes if animaudit is at fault. Bad input is no fault.
  void (*run)(const io::Files& files, const std::string& slot);

  std::vector<std::string> seeds() const;
  void take(std::string_view input) const;
};

std::vector<std::string> target_names();
/// Throws std::out_of_range for an unknown name.
Target make_target(const std::string& name);

/// What the targets do with their files.
void audit_asset(const io::Files& files, const std::string& slot);
void audit_app(const io::Files& files, const std::string& slot);
void audit_game(const io::Files& files, const std::string& slot);
void read_resource_table(const io::Files& files, const std::string& slot);
void read_golden(const io::Files& files, const std::string& slot);
void read_settings(const io::Files& files, const std::string& slot);

}  // namespace animaudit::fuzz
