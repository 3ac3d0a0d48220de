#pragma once

// Which layer or shape of one export is which of another.

#include <map>
#include <utility>
#include <vector>

#include "oracles/io/json_fwd.hpp"

namespace animaudit::lottie {

/// An item without a partner has null beside it.
using Pair = std::pair<const Json*, const Json*>;

/// By name. Namesakes go by their indices if those have stayed, and else by order.
std::vector<Pair> pair_by_name(const Json& before, const Json& after);
/// If one item went and one of its type came, they are taken for one that was renamed.
void pair_renamed(std::vector<Pair>& pairs);
bool is_reordered(const std::vector<Pair>& pairs);

/// The layers of one composition, and how they name each other. Each function gives null where there is none.
class LayerList {
 public:
  explicit LayerList(const Json& layers);

  const Json* parent_of(const Json& layer) const { return named_by(layer, "parent"); }
  /// The layer that `tp` names, or else the one above.
  const Json* matte_of(const Json& layer) const;
  /// Another layer is its child, or takes it as a matte.
  bool is_used(const Json& layer) const;

 private:
  const Json* named_by(const Json& layer, const char* key) const;

  const Json& layers_;
  std::map<double, const Json*> by_index_;
  std::vector<const Json*> used_;  ///< sorted
};

}  // namespace animaudit::lottie
