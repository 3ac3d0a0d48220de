#pragma once

#include <gtest/gtest.h>

#include <sstream>

#include "tests/support/rive_project.hpp"

namespace animaudit::test {

/// The pet with the machine Menu in place of Brain, and the trigger open in place of blink.
inline std::string menu_riv() {
  return pet_with([](rive::File& file) {
    fixtures::rename(file, "Brain", "Menu");
    fixtures::rename(file, "blink", "open");
  });
}

/// Writes `source`. Every line with WRONG must then be an error of `rule`, every one with COMPUTED or DOUBTED a note,
/// and no other a finding.
inline void expect_marked(const Project& project, const std::string& rule, const std::string& path,
                          const std::string& source) {
  project.write(path, source);
  std::map<int, std::string> due;
  std::istringstream lines(source);
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    if (line.find("WRONG") != std::string::npos) due[number] = "error";
    if (line.find("COMPUTED") != std::string::npos || line.find("DOUBTED") != std::string::npos) due[number] = "note";
  }
  std::map<int, std::string> found;
  const Audit result = project.audit();
  // Most samples leave out which file their view shows, and each sound name then has this note.
  for (const Found& finding : result.of(rule))
    if (finding.message.find("its file is not known; ") == std::string::npos)
      found.emplace(finding.line, finding.severity);
  EXPECT_EQ(found, due) << testing::PrintToString(result.messages(rule));
}

}  // namespace animaudit::test
