#pragma once

// Draws with Rive's web runtime in the user's browser.

#include "oracles/model/picture/studio.hpp"

namespace animaudit::runner {

/// One browser serves the whole run, and is started when the first frame is needed. Throws UserError if there is none.
std::shared_ptr<picture::Studio> make_browser_studio(const picture::Settings& settings);

}  // namespace animaudit::runner
