#include "checks/app/summaries.hpp"

#include "oracles/formats/rive/document.hpp"

namespace animaudit::checks {

FileSummary FileSummary::of(std::string path, const Views& views) {
  FileSummary summary{.path = std::move(path)};
  if (const auto* document = find_view<rive::Document>(views)) {
    summary.names = std::make_shared<rive::Names>(document->names);
    summary.nesting = std::make_shared<rive::Nesting>(document->scene);
  }
  if (const auto* document = find_view<lottie::Document>(views)) summary.animations = document->animations;
  for (lottie::Animation& animation : summary.animations) animation.json.reset();
  return summary;
}

}  // namespace animaudit::checks
