#include "checks/app/summaries.hpp"

#include <algorithm>

#include "oracles/formats/lottie/image_costs.hpp"
#include "oracles/formats/lottie/names.hpp"
#include "oracles/formats/rive/document.hpp"
#include "oracles/formats/rive/image_costs.hpp"

namespace animaudit::checks {

FileSummary FileSummary::of(std::string path, const Views& views) {
  FileSummary summary{.path = std::move(path)};
  if (const auto* document = find_view<rive::Document>(views)) {
    summary.names = document->shared_names;
    summary.bindings = std::make_shared<rive::Bindings>(bindings_of(*document));
    summary.size = document->size;
    summary.images = image_costs(document->scene);
    summary.nesting = std::make_shared<rive::Nesting>(document->scene);
  }
  if (const auto* document = find_view<lottie::Document>(views)) {
    summary.size = document->size;
    summary.images = image_costs(document->default_animation());
    summary.animations = document->animations;
    std::tie(summary.packing, summary.first_json, summary.last_json) =
        std::tie(document->packing, document->first_json, document->last_json);
    summary.media_paths = document->media_paths;
    summary.listed_member = document->listed_member();
    for (const auto& [member, json] : document->other_json) summary.other_json.push_back(member);
  }
  for (lottie::Animation& animation : summary.animations) animation.json.reset();
  return summary;
}

const lottie::Animation* FileSummary::listed_animation() const {
  const auto found = std::ranges::find_if(animations, [&](const lottie::Animation& each) {
    return each.member.substr(0, each.member.rfind('.')) == listed_member;
  });
  return found != animations.end() ? &*found : nullptr;
}

bool FileSummary::has_name(std::string_view name) const {
  if (names) return std::ranges::count(names->all, name, &rive::Name::name) > 0;
  return std::any_of(animations.begin(), animations.end(), [&](const lottie::Animation& animation) {
    return has_marker(animation, name) || std::ranges::count(element_names(animation), name) > 0;
  });
}

}  // namespace animaudit::checks
