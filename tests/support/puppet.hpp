#pragma once

#include <array>
#include "tests/support/rive_project.hpp"

namespace animaudit::test {

/// A square body in a 100 by 100 artboard, with an arm at its right side. The input `wave` swings the arm, over 1 s.
struct Puppet {
  double reach = 4;  ///< how far the arm goes out
  double lift = 20;
  double arm_x = 68;
  int blend_milliseconds = 200;
  double lift_at_the_start = 0;
  std::uint32_t arm_colour = 0xFF3366CC;
  /// The body goes from black to white every so many frames of idle; never if 0.
  int flash_every = 0;
  double body_size = 30;
  double opacity = 1;

  std::string riv() const {
    rive::File file;
    std::vector<rive::Object>& all = file.objects;
    all = {{Type::Backboard},
           {Type::Artboard,
            {{Key::Component_name, "Stage"},
             {Key::LayoutComponent_width, 100},
             {Key::LayoutComponent_height, 100},
             {Key::LayoutComponent_clip, 1}}}};
    const auto add_square = [&](int id, const char* name, double x, double size, std::uint32_t colour) {
      all.insert(
          all.end(),
          {{Type::Shape,
            {{Key::Component_name, name},
             {Key::Component_parentId, 0},
             {Key::Node_x, x},
             {Key::Node_y, 50},
             {Key::WorldTransformComponent_opacity, opacity}}},
           {Type::Rectangle,
            {{Key::Component_parentId, id}, {Key::ParametricPath_width, size}, {Key::ParametricPath_height, size}}},
           {Type::Fill, {{Key::Component_parentId, id}}},
           {Type::SolidColor, {{Key::Component_parentId, id + 2}, {Key::SolidColor_colorValue, colour}}}});
    };
    constexpr int body_colour = 4;
    constexpr int arm_id = 5;
    add_square(1, "body", 50, body_size, 0xFF000000);
    add_square(arm_id, "arm", arm_x, 18, arm_colour);
    const auto add_track = [&](int id, Key key) {
      all.insert(all.end(), {{Type::KeyedObject, {{Key::KeyedObject_objectId, id}}},
                             {Type::KeyedProperty, {{Key::KeyedProperty_propertyKey, static_cast<int>(key)}}}});
    };
    const auto add_swing = [&](Key key, std::array<double, 3> values) {
      add_track(arm_id, key);
      for (std::size_t i = 0; i < values.size(); ++i)
        all.push_back({Type::KeyFrameDouble,
                       {{Key::KeyFrame_frame, 30 * i},
                        {Key::InterpolatingKeyFrame_interpolationType, 1},
                        {Key::KeyFrameDouble_value, values[i]}}});
    };
    all.push_back({Type::LinearAnimation, {{Key::Animation_name, "idle"}, {Key::LinearAnimation_loopValue, 1}}});
    add_swing(Key::Node_x, {arm_x, arm_x, arm_x});
    add_swing(Key::Node_y, {50, 50, 50});
    if (flash_every > 0) add_track(body_colour, Key::SolidColor_colorValue);
    for (int frame = 0; flash_every > 0 && frame < 60; frame += flash_every)
      all.push_back({Type::KeyFrameColor,
                     {{Key::KeyFrame_frame, frame},
                      {Key::KeyFrameColor_value, frame / flash_every % 2 == 0 ? 0xFF000000 : 0xFFFFFFFF}}});
    all.push_back({Type::LinearAnimation, {{Key::Animation_name, "wave"}, {Key::LinearAnimation_loopValue, 1}}});
    add_swing(Key::Node_x, {arm_x, arm_x + reach, arm_x});
    add_swing(Key::Node_y, {50 - lift_at_the_start, 50 - lift, 50 - lift_at_the_start});

    all.insert(all.end(), {{Type::StateMachine, {{Key::Animation_name, "Play"}}},
                           {Type::StateMachineBool, {{Key::StateMachineComponent_name, "wave"}}},
                           {Type::StateMachineLayer},
                           {Type::AnyState},
                           {Type::ExitState},
                           {Type::EntryState},
                           {Type::StateTransition, {{Key::StateTransition_stateToId, 3}}}});
    for (const int state : {0, 1})
      all.insert(all.end(),
                 {{Type::AnimationState, {{Key::AnimationState_animationId, state}}},
                  {Type::StateTransition,
                   {{Key::StateTransition_stateToId, 4 - state}, {Key::StateTransition_duration, blend_milliseconds}}},
                  {Type::TransitionBoolCondition,
                   {{Key::TransitionInputCondition_inputId, 0}, {Key::TransitionValueCondition_opValue, state}}}});
    return to_riv(file);
  }
};

}  // namespace animaudit::test
