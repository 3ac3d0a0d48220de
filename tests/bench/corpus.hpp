#pragma once

#include <cstdlib>
#include <filesystem>

#include "tests/support/process.hpp"

namespace animaudit::test {

/// A path in the conformance corpus, which $BENCH_CORPUS may place elsewhere.
inline std::string in_corpus(const std::string& path) {
  const char* named = std::getenv("BENCH_CORPUS");
  return std::filesystem::absolute(named != nullptr ? named : in_checkout("../shared/corpus")) / path;
}

}  // namespace animaudit::test
