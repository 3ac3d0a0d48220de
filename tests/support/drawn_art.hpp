#pragma once

// A gesture project whose art a test draws from boxes.

#include <gmock/gmock.h>

#include "oracles/formats/rive/document.hpp"
#include "oracles/formats/rive/look.hpp"
#include "oracles/gesture/rig.hpp"
#include "tests/support/gesture_scene.hpp"
#include "tests/support/takes.hpp"

namespace animaudit::test {

class DrawnArt : public testing::Test, protected Project {
 protected:
  static constexpr int artboard = 0;

  DrawnArt() {
    art_.objects = {
        {Type::Backboard},
        {Type::Artboard,
         {{Key::Component_name, "Scene"}, {Key::LayoutComponent_width, 1000}, {Key::LayoutComponent_height, 600}}}};
    write("video/wave.npy", as_npy(lifting_take()));
  }

  int group(int parent, const std::string& name, double x = 0, double y = 0, double opacity = 1) {
    return add({Type::Node,
                {{Key::Component_name, name},
                 {Key::Component_parentId, parent},
                 {Key::Node_x, x},
                 {Key::Node_y, y},
                 {Key::WorldTransformComponent_opacity, opacity}}});
  }

  /// A group with a box whose middle lies `down` below the group's origin.
  int part(int parent, const std::string& name, double x, double y, std::array<double, 2> size, double down = 0) {
    const int holder = group(parent, name, x, y);
    const int shape = add({Type::Shape, {{Key::Component_parentId, holder}, {Key::Node_y, down}}});
    add({Type::Rectangle,
         {{Key::Component_parentId, shape},
          {Key::ParametricPath_width, size[0]},
          {Key::ParametricPath_height, size[1]}}});
    return holder;
  }

  void figure(int holder, double arm_down = 45) {
    part(holder, "head", 0, -10, {70, 70}, -35);
    part(holder, "body", 0, 60, {70, 120});
    part(holder, "arm_left", 45, 10, {20, 100}, arm_down);
    part(holder, "arm_right", -45, 10, {20, 100}, arm_down);
  }

  void rename(int id, const std::string& name) {
    art_.objects[static_cast<std::size_t>(id) + 1].set({Key::Component_name, name});
  }

  /// Clips `holder` to a box that stands still.
  void mask(int holder, double x, double y, std::array<double, 2> size) {
    const int frame = part(artboard, "frame", x, y, size);
    add({Type::ClippingShape, {{Key::Component_parentId, holder}, {Key::ClippingShape_sourceId, frame}}});
  }

  struct Held {
    int node = 0;
    Key key{};
    double value = 0;
  };

  /// Gives the art an animation of its own, which holds those values.
  void hold_at_rest(const std::vector<Held>& all) {
    add({Type::LinearAnimation, {{Key::Animation_name, "pose"}}});
    for (const Held& held : all) {
      add({Type::KeyedObject, {{Key::KeyedObject_objectId, held.node}}});
      add({Type::KeyedProperty, {{Key::KeyedProperty_propertyKey, static_cast<int>(held.key)}}});
      add({Type::KeyFrameDouble, {{Key::KeyFrameDouble_value, held.value}}});
    }
  }

  std::array<double, 2> played_place_of(const std::string& node) const { return played_world_of(node).apply(0, 0); }

  /// At the end of the gesture.
  rive::Matrix played_world_of(const std::string& node) const {
    const rive::Document wired(read("out/art/art_babel_tuned_wired.riv"));
    const rive::Artboard& board = wired.scene.artboards.at(0);
    const rive::Animation& wave = *find_named(board.animations, "wave");
    rive::Pose pose(board, rive::look_of(board).values);
    pose.apply(wave, wave.duration());
    return pose.world(gesture::node_named(board, node).value());
  }

  /// As the gesture alone sets it.
  double played_value_of(int id, Key key) const {
    const rive::Document wired(read("out/art/art_babel_tuned_wired.riv"));
    const rive::Artboard& board = wired.scene.artboards.at(0);
    return rive::Pose(board, *find_named(board.animations, "wave"), 0).value(static_cast<std::uint32_t>(id), key);
  }

  void film_left_arm_lifted_to(double degrees) const {
    write("video/wave.npy", as_npy(take_of(40, [=](int frame) {
            return fixtures::Stance{.arm_left = -degrees * eased((frame - 6) / 12.0)};
          })));
  }

  Json guessed(const std::string& key) const {
    write("art.riv", to_riv(art_));
    const Finished done = run({"init", "--gestures", "art.riv", "--force"});
    EXPECT_EQ(done.status, 0) << done.err;
    return Json::parse(read(manifest)).at(key);
  }

  const std::string manifest = "characters/art/manifest.json";

  int add(rive::Object object) {
    art_.objects.push_back(std::move(object));
    return static_cast<int>(art_.objects.size()) - 2;
  }

 private:
  rive::File art_;
};

}  // namespace animaudit::test
