#include "checks/dataset/dataset.hpp"

#include <fmt/core.h>

#include "oracles/io/digest.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"

namespace animaudit::checks {

std::vector<DatasetClip> dataset_clips(const std::string& path, std::string_view kind, const Views& views) {
  std::vector<DatasetClip> clips;
  for (const View& view : views) {
    if (view.type != typeid(motion::Clip) || view.data == nullptr) continue;
    const auto& clip = *static_cast<const motion::Clip*>(view.data);
    if (clip.frame_count() == 0) continue;
    std::string joints;
    for (const motion::Joint& joint : clip.joints())
      joints.append(joint.name).append(1, '\n').append(std::to_string(joint.parent)).append(1, '\n');
    // A rate that was written as 0.0333 s is 30 fps.
    DatasetClip& entry = clips.emplace_back(DatasetClip{path, view.clip, std::string(kind), io::rounded(clip.fps(), 3),
                                                        clip.motion().duration(), clip.size(), io::short_digest(joints),
                                                        clip.joints().size()});
    if (std::abs(clip.fps() - std::round(clip.fps())) < clip.fps() / 200) entry.fps = std::round(clip.fps());
    entry.signature = motion::Signature::of(clip).packed();
    if (const auto& footing = clip.footing().footing) {
      entry.up = "XYZ"[footing->up_axis];
      entry.floor = footing->rest_height / clip.size();
    }
  }
  return clips;
}

Json to_json(const DatasetClip& clip) {
  return Json::array({clip.path, clip.clip, clip.kind, clip.fps, clip.seconds, clip.size, clip.skeleton, clip.joints,
                      clip.up, clip.floor ? Json(*clip.floor) : Json(), clip.signature});
}

DatasetClip dataset_clip_from(const Json& json) {
  auto field = json.begin();
  const auto next = [&]() -> const Json& { return *field++; };
  const auto optional = [](const Json& value) {
    return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
  };
  constexpr std::size_t fields = 11;
  if (!json.is_array() || json.size() != fields) throw std::runtime_error("a note on a clip is damaged");
  return {next(), next(), next(), next(), next(), next(), next(), next(), next(), optional(next()), next()};
}

}  // namespace animaudit::checks
