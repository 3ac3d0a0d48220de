#pragma once

// Holds the names that scripts give to an Animator to the controllers that it can have.

#include "oracles/project/unity/catalogue.hpp"
#include "oracles/project/unity/receivers.hpp"

namespace animaudit::unity {

/// Returns whether a script plays a state whose name is not known.
bool follow_animator_calls(const Catalogue& catalogue, const std::vector<Attachment>& attachments, Classes& classes,
                           engine::Tally& tally);

}  // namespace animaudit::unity
