#include "oracles/stored/release_0_1.hpp"

#include <algorithm>

#include "oracles/asset/numbers.hpp"
#include "oracles/io/cbor.hpp"
#include "oracles/io/json_whole.hpp"
#include "oracles/io/text.hpp"
#include "oracles/io/varint.hpp"
#include "oracles/model/motion/motion_json.hpp"
#include "oracles/model/skin/views.hpp"
#include "oracles/stored/golden.hpp"
#include "oracles/stored/transplant.hpp"

namespace animaudit::stored {
namespace {

/// Each matrix is three axes and an origin.
std::vector<skin::Affine> matrices_in(const std::vector<float>& values) {
  constexpr std::size_t size = 12;
  std::vector<skin::Affine> matrices;
  for (std::size_t i = 0; i + size <= values.size(); i += size) {
    const auto at = [&](std::size_t first) {
      return skin::Vec3{values[i + first], values[i + first + 1], values[i + first + 2]};
    };
    matrices.push_back({{at(0), at(3), at(6)}, at(9)});
  }
  return matrices;
}

/// The bulk is a run of blocks, each after its length: an index, the skinned vertices, and then each clip's poses.
class CharacterGolden final : public Viewable {
 public:
  explicit CharacterGolden(std::string_view bulk) {
    const Json index = io::parse_cbor(io::take_block(bulk));
    std::string_view values = io::take_block(bulk);
    Numbers numbers = Numbers::read(index, values);
    for (const Json& name : index.at("nodes")) skin_.nodes.push_back({{name.get<std::string>()}});
    std::span<Numbers::Array> arrays = numbers.arrays;
    for (const Json& entry : index.at("surfaces")) take_surface(entry, arrays);
    names_.names = index.at("names").get<std::vector<std::string>>();
    for (const Json& clip : index.at("clips"))
      clips_.emplace_back(clip.at("name"), motion::read_snapshot(clip, io::take_block(bulk)));
  }

  Views views() const override {
    Views all{View::of(names_), View::of(narrowing_)};
    for (const auto& [name, clip] : clips_)
      for (View& view : clip->views()) all.emplace_back(std::move(view)).clip = name;
    return all;
  }

 private:
  /// A surface has four arrays: its bind matrices, positions, joints and weights.
  void take_surface(const Json& entry, std::span<Numbers::Array>& arrays) {
    if (arrays.size() < 4) throw std::runtime_error("its skin is cut short");
    const skin::Skin& skin =
        skin_.skins.emplace_back(skin::Skin{io::wholes_in(entry.at("joints")), matrices_in(arrays[0].values)});
    skin_.surfaces.push_back({.name = entry.at("name"),
                              .skin = skin_.skins.size() - 1,
                              .positions = std::move(arrays[1].values),
                              .influences = io::whole_in(entry.at("influences")),
                              .joints = std::move(arrays[2].values),
                              .weights = std::move(arrays[3].values)});
    arrays = arrays.subspan(4);
    const bool has_its_joints = std::all_of(skin.joints.begin(), skin.joints.end(),
                                            [&](std::size_t node) { return node < skin_.nodes.size(); });
    if (!skin_.surfaces.back().has_whole_weights() || skin.inverse_binds.size() != skin.joints.size() ||
        !has_its_joints)
      throw std::runtime_error("its weights do not fit its vertices and joints");
  }

  void narrow(Comparable& sides) const {
    const auto* now = find_view<skin::Character>(sides.asset);
    if (now == nullptr) return;
    const auto transplant = std::make_shared<const Transplant>(skin_, *now);
    sides.golden.push_back(View::of(transplant->then));
    sides.replace(sides.asset, std::shared_ptr<const skin::Character>(transplant, &transplant->now));
    sides.not_held = "morph targets, props, sockets, triangles and the keys themselves";
    for (const std::string& mesh : transplant->unplaced)
      sides.losses.push_back({mesh, "the mesh " + mesh + " has lost a joint"});
  }

  skin::Character skin_;
  skin::ClipNames names_;
  std::vector<std::pair<std::string, std::unique_ptr<Viewable>>> clips_;
  Narrowing narrowing_{[this](Comparable& sides) { narrow(sides); }};
};

void drop_texts_and_rests(Comparable& sides) {
  const auto* now = find_view<Numbers>(sides.asset);
  if (now == nullptr) return;
  auto held = std::make_shared<Numbers>();
  std::vector<std::string> not_held;
  for (const Numbers::Array& array : now->arrays) {
    if (array.is_rest || !array.text.empty()) not_held.push_back(array.name);
    if (!array.is_rest) held->arrays.emplace_back(array).text.clear();
  }
  sides.replace<Numbers>(sides.asset, std::move(held));
  if (!not_held.empty()) sides.not_held = text::listing(not_held, 3);
}

class ArraysGolden final : public Viewable {
 public:
  ArraysGolden(const Json& summary, std::string_view bulk) : arrays_(motion::restore_numbers(summary, bulk)) {}

  Views views() const override {
    Views all = arrays_->views();
    all.push_back(View::of(narrowing_));
    return all;
  }

 private:
  std::unique_ptr<Viewable> arrays_;
  Narrowing narrowing_{drop_texts_and_rests};
};

}  // namespace

std::unique_ptr<Viewable> character_of_0_1(const Json& /*summary*/, std::string_view bulk) {
  return std::make_unique<CharacterGolden>(bulk);
}

std::unique_ptr<Viewable> arrays_of_0_1(const Json& summary, std::string_view bulk) {
  return std::make_unique<ArraysGolden>(summary, bulk);
}

}  // namespace animaudit::stored
