#pragma once

#include <gtest/gtest.h>

#include "tests/support/games.hpp"
#include "tests/support/project.hpp"

namespace animaudit::test {

/// A folder for one of the tiny games.
class Games : public testing::Test, protected Project {
 protected:
  void set_up(const io::Files& game) const {
    for (const auto& [name, bytes] : game) write(name, bytes);
  }
  void edit(const std::string& file, std::string_view from, std::string_view to) const {
    write(file, replaced(read(file), from, to));
  }
  Names broken() const { return audit().messages("engine.reference"); }
};

}  // namespace animaudit::test
