#include "runner/workspace/survey.hpp"

#include "oracles/io/json.hpp"

namespace animaudit::runner {

Json Survey::note(const FoundFile& /*found*/, const LoadedFile& /*file*/, const io::Observations& /*read*/) {
  return {};
}

}  // namespace animaudit::runner
