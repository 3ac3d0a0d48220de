#pragma once

// What a package's tools take for tests, or write themselves.

#include <set>

#include "oracles/io/source.hpp"

namespace animaudit::project::npm {

class Unshipped {
 public:
  Unshipped(const io::Source& source, const std::string& root);

  bool has(const std::string& path, const io::Entry& entry) const;

 private:
  std::set<std::string> folders_;
};

}  // namespace animaudit::project::npm
