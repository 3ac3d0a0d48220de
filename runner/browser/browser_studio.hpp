#pragma once

// Draws with Rive's web runtime in the user's browser.

#include "oracles/visual/studio.hpp"

namespace animaudit::runner {

/// One browser serves the whole run, and is started when the first frame is needed. Throws UserError if there is none.
std::shared_ptr<visual::Studio> make_browser_studio(const visual::Settings& settings);

}  // namespace animaudit::runner
