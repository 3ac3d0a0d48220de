#pragma once

// `animaudit init --git`: lets `git diff` show what changed in binary assets.

namespace animaudit::runner {

int init_git();

}  // namespace animaudit::runner
