#pragma once

// Puts together the key paths that a call to Lottie may be given, in each way that its players spell one.

#include "oracles/code/evaluator.hpp"
#include "oracles/project/player.hpp"

namespace animaudit::project {

struct KeyPathValue {
  std::vector<std::string> keys;  ///< empty if one of them is computed
  code::Conditions conditions;
  const code::Node* place = nullptr;  ///< where it is written, if that is one text
};

/// `given` has the values of the slot's argument. A property's name at the end is left out.
std::vector<KeyPathValue> key_paths_in(const code::Node& call, const Slot& slot, const code::Values& given,
                                       code::Evaluator& evaluator);

}  // namespace animaudit::project
