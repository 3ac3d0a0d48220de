#pragma once

// Which artboards an app shows by showing another, and which artboard a byte of the file belongs to.

#include <set>
#include <string>
#include <vector>

#include "oracles/formats/rive/scene.hpp"

namespace animaudit::rive {

/// It is small, and outlives the file.
class Nesting {
 public:
  explicit Nesting(const Scene& scene);

  /// The name of the artboard that `offset` lies in, if showing those that are `shown` cannot bring it on screen. Null
  /// also where the fault at that offset harms the whole file.
  const std::string* unseen_artboard_at(std::size_t offset, const std::set<std::string>& shown) const;

 private:
  struct Board {
    std::string name;
    std::size_t offset = 0;
    std::vector<std::size_t> nested;
    bool has_view_model = false;  ///< so that a list may make it
  };

  std::vector<Board> boards_;
  std::set<std::size_t> traps_;
  bool binds_artboards_ = false;
};

}  // namespace animaudit::rive
