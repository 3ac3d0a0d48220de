#include <gmock/gmock.h>

#include <cstring>
#include <regex>

#include "fixtures/character_files.hpp"
#include "fixtures/figure.hpp"
#include "fixtures/pet.hpp"
#include "oracles/io/npy.hpp"
#include "tests/support/motion_data.hpp"

// Each field of a fixture is changed in turn, and its golden must say so.
namespace animaudit::test {
namespace {

using testing::IsEmpty;
using testing::UnorderedElementsAreArray;

class Completeness : public testing::Test, protected Project {
 protected:
  /// Call it with the field changed.
  void try_out(const std::string& field) {
    ++tried;
    if (audit({"check", "--select", "golden", "--select", "rive.breaking"}).rules().empty()) unseen.insert(field);
  }

  std::set<std::string> unseen;
  int tried = 0;
};

/// Without its slow tracks, on which a change of interpolation shows nothing.
fixtures::Gltf lively_knight() {
  skin::Character knight = fixtures::knight();
  for (skin::Animation& clip : knight.animations)
    std::erase_if(clip.channels, [](const skin::Channel& channel) {
      for (std::size_t i = channel.width(); i < channel.values.size(); ++i)
        if (std::abs(channel.values[i] - channel.values[i - channel.width()]) > 0.02) return false;
      return true;
    });
  return fixtures::to_gltf(knight);
}

Json changed_value(const Json& value) {
  if (value.is_string()) return value == "LINEAR" ? "STEP" : value.get<std::string>() + "x";
  if (value.is_number_float()) return value.get<double>() > 0.7 ? value.get<double>() - 0.3 : value.get<double>() + 0.3;
  return value.get<int>() + 1;
}

TEST_F(Completeness, OfTheFieldsOfACharacter) {
  const fixtures::Gltf gltf = lively_knight();
  write("a.glb", gltf.glb());
  bless();
  const Json document = Json::parse(gltf.json);
  const Json fields = document.flatten();
  for (const auto& field : fields.items()) {
    // Where the data lies is no content, and the data itself is changed in the next test.
    if (field.key().starts_with("/accessors") || field.key().starts_with("/buffer")) continue;
    Json changed = document;
    changed[Json::json_pointer(field.key())] = changed_value(field.value());
    write("a.glb", fixtures::Gltf{changed.dump(), gltf.buffer}.glb());
    try_out(std::regex_replace(field.key(), std::regex("/[0-9]+"), "/*"));
  }
  EXPECT_GT(tried, 150);
  EXPECT_THAT(unseen, UnorderedElementsAreArray({
                          "/asset/version",  // of the format
                      }));
}

TEST_F(Completeness, OfTheDataOfACharacter) {
  const fixtures::Gltf gltf = lively_knight();
  write("a.glb", gltf.glb());
  bless();
  const Json document = Json::parse(gltf.json);
  for (const Json& accessor : document["accessors"]) {
    const Json& view = document["bufferViews"][accessor["bufferView"].get<std::size_t>()];
    fixtures::Gltf changed = gltf;
    const std::size_t element = view["byteLength"].get<std::size_t>() / accessor["count"].get<std::size_t>();
    char* middle =
        &changed.buffer[view["byteOffset"].get<std::size_t>() + accessor["count"].get<std::size_t>() / 2 * element];
    if (accessor["componentType"] == 5126) {
      float value = 0;
      std::memcpy(&value, middle, sizeof value);
      value += 0.25F;
      std::memcpy(middle, &value, sizeof value);
    } else {
      *middle ^= 2;
    }
    write("a.glb", changed.glb());
    try_out(accessor.dump());
  }
  EXPECT_GT(tried, 20);
  EXPECT_THAT(unseen, IsEmpty());
}

/// The pet, with a hosted image, a formula, a listener and a condition on data.
rive::File pet_with_data() {
  using rive::Key;
  using rive::Type;
  rive::File file = fixtures::pet();
  const rive::Object bind{
      Type::DataBindContext,
      {{Key::DataBind_propertyKey, 636}, {Key::DataBindContext_sourcePathIds, rive::pack_ids({0, 0})}}};
  fixtures::nth(file, Type::DataBindContext).set({Key::DataBind_converterId, 0});
  fixtures::insert_before(file, fixtures::nth(file, Type::ViewModel),
                          {{Type::ImageAsset, {{Key::Asset_name, "sky"}, {Key::FileAsset_cdnUuid, "0123456789abcdef"}}},
                           {Type::DataConverterFormula},
                           {Type::FormulaTokenInput},
                           {Type::FormulaTokenOperation, {{Key::FormulaTokenOperation_operationType, 2}}},
                           {Type::FormulaTokenValue, {{Key::FormulaTokenValue_operationValue, 3}}}});
  file.objects.insert(
      file.objects.end(),
      {{Type::TransitionViewModelCondition, {{Key::TransitionViewModelCondition_opValue, 1}}},
       {Type::BindablePropertyNumber},
       bind,
       {Type::TransitionPropertyViewModelComparator},
       {Type::TransitionValueEnumComparator, {{Key::TransitionValueIdComparator_value, 1}}},
       {Type::StateMachineListener, {{Key::StateMachineListener_targetId, 1}}},
       {Type::ListenerInputType, {{Key::ListenerInputType_listenerTypeValue, 2}}},
       {Type::ListenerNumberChange, {{Key::ListenerInputChange_inputId, 1}, {Key::ListenerNumberChange_value, 3}}},
       {Type::BindablePropertyNumber, {{Key::BindablePropertyNumber_propertyValue, 4}}},
       bind,
       {Type::ListenerViewModelChange}});
  return file;
}

TEST_F(Completeness, OfARiveFile) {
  const rive::File file = pet_with_data();
  write("a.riv", fixtures::to_riv(file));
  bless();
  for (std::size_t i = 0; i < file.objects.size(); ++i) {
    for (rive::Property property : file.objects[i].properties) {
      if (property.is_text()) {
        std::string text(property.bytes.view());
        ++text.back();
        property.bytes = rive::RareText(text);
      } else if (property.wire == rive::Wire::real) {
        property = {property.key, property.number() + 5};
      } else {
        property.bits += property.wire == rive::Wire::colour ? 0x80 : 1;
      }
      rive::File changed = file;
      changed.objects[i].set(property);
      write("a.riv", fixtures::to_riv(changed));
      try_out(name_of(file.objects[i].type) + "." + name_of(property.key));
    }
  }
  EXPECT_GT(tried, 60);
  EXPECT_THAT(unseen, UnorderedElementsAreArray({
                          "Artboard.defaultStateMachineId",    // without one, the first machine is the default
                          "KeyFrameDouble.interpolationType",  // past "linear", the interpolator alone decides
                          "Shape.name",  // art is paired by what it is, and artists rename it freely
                      }));
}

TEST_F(Completeness, OfAnAmassClip) {
  using npy::Array;
  constexpr std::size_t frames = 6;
  constexpr std::size_t columns = 165;
  const auto write_clip = [&](std::size_t changed_column, const std::string& gender) {
    const auto array = [&](const char* name, std::size_t first, std::size_t width) {
      std::vector<double> values(frames * width, 0.1);
      if (changed_column >= first && changed_column < first + width) values[3 * width + changed_column - first] = 0.3;
      return Array::of(name, {frames, width}, values);
    };
    write("a.npz", npy::write_npz({array("poses", 0, columns), array("trans", columns, 3),
                                   array("dmpls", columns + 3, 8), Array::of("gender", {gender})}));
  };
  write_clip(SIZE_MAX, "female");
  bless();
  for (std::size_t column = 0; column < columns + 3 + 8; ++column) {
    write_clip(column, "female");
    try_out(std::to_string(column));
  }
  EXPECT_THAT(unseen, IsEmpty());
  write_clip(SIZE_MAX, "male");
  EXPECT_EQ(audit().only("golden.structure").message, "gender went from 'female' to 'male'");
  write_clip(100, "female");
  EXPECT_EQ(audit().only("golden.pose").message,
            "the pose of the hands and face went from 0.1 to 0.3 at frame 3, column 100");
}

TEST_F(Completeness, OfAnOpenPoseFrame) {
  std::vector<Json> people{person_at(2), person_at(2, 500)};
  for (Json& person : people) person["face_keypoints_2d"] = std::vector(210, 0.6);
  write_frames(*this);
  write(frame_file(2), frame_with(people));
  bless();
  for (std::size_t person = 0; person < people.size(); ++person) {
    for (const auto& list : people[person].items()) {
      for (std::size_t value = 0; value < 3; ++value) {
        std::vector<Json> changed = people;
        changed[person][list.key()][9 + value] = value == 2 ? 0.4 : 77;
        write(frame_file(2), frame_with(changed));
        try_out(fmt::format("{} {} {}", person, list.key(), value));
      }
    }
  }
  EXPECT_EQ(tried, 24);
  EXPECT_THAT(unseen, IsEmpty());
  EXPECT_EQ(audit().only("golden.pose").message,
            "the confidence of face_keypoints went from 0.6 to 0.4 at frame 2, person 1, point 3");
}

}  // namespace
}  // namespace animaudit::test
