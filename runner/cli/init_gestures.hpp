#pragma once

// `animaudit init --gestures`: writes a gesture project for some art.

#include <string>

namespace animaudit::runner {

int init_gestures(const std::string& art_file, bool force);

}  // namespace animaudit::runner
