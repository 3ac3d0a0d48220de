#pragma once

// Plain `init`: looks at the working directory, and offers the configuration and the CI job that suit it.

namespace animaudit::runner {

int init_project(bool force, bool writes_job);

}  // namespace animaudit::runner
