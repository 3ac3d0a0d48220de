#pragma once

// Which properties of its view models a file reads.

#include <set>

#include "oracles/formats/rive/document.hpp"

namespace animaudit::rive {

struct Bindings {
  /// A bind whose property is missing, so that its name is not known either.
  struct Dead {
    std::string type;  ///< of the property that it would take
    std::string target;
    std::size_t offset = 0;
  };

  std::set<std::string> read;  ///< the names of the properties that a bind leads to
  std::vector<Dead> dead;
};

Bindings bindings_of(const Document& document);

}  // namespace animaudit::rive
