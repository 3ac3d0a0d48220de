#include "oracles/model/engine/asset.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "oracles/io/errors.hpp"
#include "oracles/io/json.hpp"
#include "oracles/io/number.hpp"
#include "oracles/io/text.hpp"
#include "oracles/model/skin/views.hpp"

namespace animaudit::engine {
namespace {

class EngineAsset final : public Asset {
 public:
  explicit EngineAsset(Contents contents) : contents_(std::move(contents)) {}

  void pose(const io::Source& source, std::string_view engine, const std::string& path, const LoadOptions& options) {
    std::set<std::string> turned;
    const Clip* first = nullptr;
    for (const Clip& clip : contents_.clips) {
      for (std::string& bone : clip.obstacle.empty() ? clip.turned_bones() : std::vector<std::string>{})
        turned.insert(std::move(bone));
      if (first == nullptr && !turned.empty()) first = &clip;
    }
    if (first == nullptr) return;
    const auto* skeletons = options.formats.find<Skeletons>();
    const std::vector<std::string> addresses(turned.begin(), turned.end());
    Skeleton skeleton = skeletons != nullptr ? skeletons->find(source, engine, path, addresses) : Skeleton{};
    const bool has_paths =
        std::ranges::any_of(addresses, [](const std::string& each) { return each.find('/') != std::string::npos; });
    if (count_found(skeleton, addresses) == 0 && has_paths) skeleton = skeleton_within(*first);
    skin::Character character;
    pose_clips(contents_.clips, skeleton, character);
    if (!character.animations.empty()) posed_.emplace(std::move(character), options);
  }

  Views views() const override {
    Views all = posed_ ? posed_->played_views() : Views{};
    std::erase_if(all, [](const View& view) { return view.type == typeid(Metrics); });
    all.push_back(View::of(contents_));
    return all;
  }

  void describe(Json& out) const override { out["parts"] = contents_.parts; }
  void list_contents(Json& out) const override { out["fields"] = contents_.fields.stored(); }

  std::string outline() const override {
    std::string lines;
    for (const std::string& part : contents_.parts) lines += part + "\n";
    return posed_ ? lines + posed_->outline() : lines;
  }

  void sample(const SampleRequest& request, Json& out) const override {
    if (posed_) return posed_->sample(request, out);
    for (const Clip& clip : contents_.clips)
      if (!clip.obstacle.empty()) throw UserError(fmt::format("{} cannot be posed: {}", clip.part, clip.obstacle));
    throw UserError("it has no clip that moves a skeleton");
  }

  std::optional<std::string> snapshot(Json& summary) const override {
    describe(summary);
    if (!contents_.names.empty()) summary["names"] = contents_.names;
    return "";
  }

  FileResidue residue() const override { return {contents_.fields, samples_of(contents_.clips)}; }

 private:
  Contents contents_;
  std::optional<skin::CharacterViews> posed_;
};

}  // namespace

std::string Contents::add_part(std::string name) { return parts.emplace_back(std::move(name)) + ":"; }

void Contents::add_name(std::string_view kind, const std::string& name) {
  if (!name.empty()) names.try_emplace(name, fmt::format("the {} {}", kind, text::quoted(name)));
}

void Budget::spend(const Value& value, std::size_t depth) {
  constexpr std::size_t most_values = 20'000'000;
  limit_depth(depth, value.line);
  spent_ += 1 + value.numbers.size();
  if (spent_ > most_values)
    throw io::ReadError(io::Fault::limit,
                        fmt::format("has more than {} values with its references followed", most_values));
}

Json scalar_of(const Value& value) {
  // Longer numbers are ids and hashes.
  constexpr double largest_float = 1e9;
  const auto number = value.kind == Value::Kind::word ? io::parse_number(value.text) : std::nullopt;
  if (!number || !(std::abs(*number) < largest_float)) return value.text;
  if (*number == std::floor(*number)) return static_cast<std::int64_t>(*number);
  return io::shortest(static_cast<float>(*number));
}

std::unique_ptr<Asset> make_asset(Contents contents, const io::Source& source, std::string_view engine,
                                  const std::string& path, const LoadOptions& options) {
  auto asset = std::make_unique<EngineAsset>(std::move(contents));
  asset->pose(source, engine, path, options);
  return asset;
}

Views missing_views(const std::string& why_not) { return {View::missing<Contents>(why_not)}; }

std::unique_ptr<Viewable> restore(const Json& summary, std::string_view /*bulk*/) {
  return std::make_unique<EngineAsset>(Contents{.parts = summary.at("parts").get<std::vector<std::string>>(),
                                                .names = summary.value("names", std::map<std::string, std::string>{})});
}

}  // namespace animaudit::engine
