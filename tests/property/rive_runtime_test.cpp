#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <random>

#include "oracles/formats/rive/document.hpp"
#include "oracles/formats/rive/playback.hpp"
#include "oracles/formats/rive/stepper.hpp"
#include "oracles/formats/rive/writer.hpp"
#include "oracles/io/digest.hpp"
#include "tests/support/official_runtime.hpp"
#include "tests/support/rive_project.hpp"

// Starting the official runtime is slow, so each test gives it one seeded batch of files.
namespace animaudit::test {
namespace {

class Dice {
 public:
  unsigned below(unsigned count) { return static_cast<unsigned>(engine_() % count); }
  double between(double low, double high) { return low + (high - low) * below(1001) / 1000; }

 private:
  std::mt19937 engine_{20261225};
};

rive::Object random_easing(Dice& dice) {
  if (dice.below(3) == 0)
    return {Type::ElasticInterpolator,
            {{Key::ElasticInterpolator_easingValue, dice.below(3)},
             {Key::ElasticInterpolator_amplitude, dice.between(0.2, 2)},
             {Key::ElasticInterpolator_period, dice.below(4) * 0.25}}};
  return {dice.below(2) == 0 ? Type::CubicEaseInterpolator : Type::CubicValueInterpolator,
          {{Key::CubicInterpolator_x1, dice.between(0.1, 0.9)},
           {Key::CubicInterpolator_y1, dice.between(-1, 2)},
           {Key::CubicInterpolator_x2, dice.between(0.1, 0.9)},
           {Key::CubicInterpolator_y2, dice.between(-1, 2)}}};
}

/// A node, a root bone, a bone and a node, each under the one before and each keyed.
Job random_rig(Dice& dice) {
  rive::File file;
  Job job{.nodes = {"a", "b", "c", "d"}, .frames = {0, 7.5, 19, 33.25, 60}};
  file.objects = {{Type::Backboard}, {Type::Artboard}};
  const std::array types{Type::Node, Type::RootBone, Type::Bone, Type::Node};
  for (std::size_t i = 0; i < types.size(); ++i)
    file.objects.push_back({types[i],
                            {{Key::Component_name, job.nodes[i]},
                             {Key::Component_parentId, i},
                             {Key::TransformComponent_rotation, dice.between(-3, 3)}}});
  file.objects.insert(file.objects.end(),
                      {random_easing(dice),
                       random_easing(dice),
                       {Type::LinearAnimation, {{Key::LinearAnimation_quantize, dice.below(4) == 0}}}});
  for (const auto& [id, key] : {std::pair(1, Key::Node_x),
                                {1, Key::TransformComponent_scaleY},
                                {2, Key::RootBone_y},
                                {2, Key::Bone_length},
                                {3, Key::TransformComponent_rotation},
                                {3, Key::TransformComponent_scaleX},
                                {4, Key::Node_y}}) {
    file.objects.insert(file.objects.end(),
                        {{Type::KeyedObject, {{Key::KeyedObject_objectId, id}}},
                         {Type::KeyedProperty, {{Key::KeyedProperty_propertyKey, static_cast<unsigned>(key)}}}});
    for (unsigned frame = dice.below(10); frame < 60; frame += 1 + dice.below(30))
      file.objects.push_back(
          {Type::KeyFrameDouble,
           {{Key::KeyFrame_frame, frame},
            {Key::KeyFrameDouble_value, dice.between(-2, 2)},
            {Key::InterpolatingKeyFrame_interpolationType, dice.below(4)},
            {Key::InterpolatingKeyFrame_interpolatorId, dice.below(3) == 0 ? rive::no_id : 5 + dice.below(2)}}});
  }
  job.bytes = to_riv(file);
  return job;
}

TEST(OfficialRuntime, PlaysWhatWeSample) {
  Dice dice;
  std::vector<Job> jobs(150);
  for (Job& job : jobs) job = random_rig(dice);
  const std::vector<Played> played = play_officially(jobs);
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const rive::Document document(jobs[i].bytes);
    const rive::Artboard& artboard = document.scene.artboards.at(0);
    std::vector<double> ours;
    for (const double frame : jobs[i].frames)
      for (std::uint32_t id = 1; id <= 4; ++id)
        for (const double value : rive::Pose(artboard, artboard.animations.at(0), frame).world(id).m)
          ours.push_back(value);
    ASSERT_THAT(ours, testing::Pointwise(testing::DoubleNear(2e-3), played[i].worlds)) << "file " << i;
  }
}

void add_random_transition(Dice& dice, rive::File& file) {
  const unsigned flags = (dice.below(10) == 0 ? 1 : 0) | (dice.below(16) * 2) | (dice.below(4) == 0 ? 32 : 0);
  file.objects.push_back({Type::StateTransition,
                          {{Key::StateTransition_stateToId, dice.below(20) == 0 ? 1 : 3 + dice.below(4)},
                           {Key::StateTransition_flags, flags},
                           {Key::StateTransition_duration, dice.below(3) == 0 ? 1 + dice.below(150) : 0},
                           {Key::StateTransition_exitTime, dice.below(200)}}});
  for (unsigned count = dice.below(3); count > 0; --count) {
    const unsigned input = dice.below(3);
    rive::Object& condition = file.objects.emplace_back(std::array{
        Type::TransitionBoolCondition, Type::TransitionNumberCondition, Type::TransitionTriggerCondition}[input]);
    condition.set({Key::TransitionInputCondition_inputId, input});
    if (input < 2) condition.set({Key::TransitionValueCondition_opValue, dice.below(input == 0 ? 2 : 6)});
    if (input == 1) condition.set({Key::TransitionNumberCondition_value, dice.below(3)});
  }
}

Job random_machine(Dice& dice) {
  rive::File file = pet();
  file.objects.resize(static_cast<std::size_t>(&nth(file, Type::StateMachineLayer) - file.objects.data()));
  for (const char* name : {"a", "b", "c", "d"})
    insert_before(file, nth(file, Type::StateMachine),
                  {{Type::LinearAnimation,
                    {{Key::Animation_name, name},
                     {Key::LinearAnimation_duration, 5 + dice.below(30)},
                     {Key::LinearAnimation_loopValue, dice.below(3)},
                     {Key::LinearAnimation_speed, dice.below(4) == 0 ? 2 : 1}}}});
  for (int layer = 0; layer < 2; ++layer) {
    file.objects.insert(file.objects.end(), {{Type::StateMachineLayer}, {Type::AnyState}});
    if (dice.below(3) == 0) add_random_transition(dice, file);
    file.objects.insert(
        file.objects.end(),
        {{Type::ExitState}, {Type::EntryState}, {Type::StateTransition, {{Key::StateTransition_stateToId, 3}}}});
    for (int state = 1; state <= 4; ++state) {
      file.objects.push_back({Type::AnimationState, {{Key::AnimationState_animationId, state}}});
      for (unsigned count = 1 + dice.below(2); count > 0; --count) add_random_transition(dice, file);
    }
  }
  Job job{.bytes = to_riv(file)};
  for (int step = 0; step < 40; ++step) {
    const unsigned input = dice.below(6);
    job.steps.push_back({std::array{"happy", "viseme", "blink", "", "", ""}[input],
                         input == 2 ? 1.0 : dice.below(input == 0 ? 2 : 3), dice.between(0.011, 0.13)});
  }
  return job;
}

TEST(OfficialRuntime, ChangesStateAsTheStepperDoes) {
  Dice dice;
  std::vector<Job> jobs(200);
  for (Job& job : jobs) job = random_machine(dice);
  const std::vector<Played> played = play_officially(jobs);
  std::size_t changes = 0;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const rive::Document document(jobs[i].bytes);
    rive::Stepper stepper(document.scene.artboards.at(0), document.scene.artboards.at(0).machines.at(0));
    for (std::size_t n = 0; n < jobs[i].steps.size(); ++n) {
      const Step& step = jobs[i].steps[n];
      stepper.set(step.input, step.value);
      std::set<std::size_t> layers;
      for (const auto& change : stepper.advance(step.seconds)) layers.insert(change.layer);
      Names ours;
      for (const std::size_t layer : layers)
        ours.emplace_back(stepper.animation(layer) != nullptr ? stepper.animation(layer)->name() : "exit");
      EXPECT_EQ(ours, played[i].changes.at(n)) << "file " << i << ", step " << n;
      if (ours != played[i].changes.at(n)) break;
      changes += ours.size();
    }
  }
  EXPECT_GT(changes, 2000U);
}

TEST(OfficialRuntime, RefusesTheDamagedFilesThatWeRefuse) {
  const std::string whole = rive::write(pet());
  std::vector<Job> jobs;
  for (std::size_t size = 1; size <= whole.size(); ++size) jobs.push_back({whole.substr(0, size)});
  for (std::size_t i = 0; i < pet().objects.size(); ++i)
    jobs.push_back({pet_with([&](rive::File& file) { fixtures::erase(file, file.objects[i]); })});
  for (const Type type : {Type::TrimPath, Type::Mesh, Type::Tendon, Type::Dash, Type::DashPath,
                          Type::RotationConstraint, Type::TextStyleAxis, Type::SolidColor})
    for (const int parent : {0, 1, 3, 4})
      jobs.push_back(
          {pet_with([&](rive::File& file) { add_components(file, {{type, {{Key::Component_parentId, parent}}}}); })});
  for (int mode = 0; mode < 31; ++mode)
    jobs.push_back(
        {pet_with([&](rive::File& file) { nth(file, Type::Shape).set({Key::Drawable_blendModeValue, mode}); })});
  jobs.push_back({whole + std::string("\2\1\0", 3)});
  // Without the shape, its rectangle is its own parent, and the runtime never returns.
  std::erase_if(jobs, [](const Job& job) {
    const rive::Document document(job.bytes);
    const auto hangs = [](const Diagnostic& problem) { return problem.message.find("hang") != std::string::npos; };
    return std::any_of(document.scene.problems.begin(), document.scene.problems.end(), hangs);
  });
  const std::vector<Played> played = play_officially(jobs);
  for (std::size_t i = 0; i < jobs.size(); ++i)
    EXPECT_EQ(rive::Document(jobs[i].bytes).loads(), played[i].verdict != "refused") << "file " << i;
}

TEST(OfficialRuntime, TrapsOnWhatWeCallAnError) {
  const std::vector<std::string> files{
      pet_with(
          [](rive::File& file) { nth(file, Type::StateTransition).set({Key::StateTransition_interpolatorId, 1}); }),
      pet_with([](rive::File& file) { add_components(file, {{Type::Stroke, {{Key::Component_parentId, 1}}}}); }),
      pet_with([](rive::File& file) {
        add_components(file, {{Type::NestedArtboard, {{Key::NestedArtboard_artboardId, 0}}}});
      }),
      pet_with([](rive::File& file) {
        insert_before(file, nth(file, Type::KeyedProperty), {nth(file, Type::KeyedProperty)});
      })};
  for (const std::string& bytes : files) {
    const Project project;
    project.write("a.riv", bytes);
    EXPECT_EQ(project.audit().only("rive.reference").severity, "error");
    EXPECT_EQ(play_officially({{bytes, {{.seconds = 0.1}, {.seconds = 0.1}}}}).at(0).verdict, "trapped");
  }
}

TEST(RiveWriter, GivesThePublishedBytesOfTheSmallFile) {
  EXPECT_EQ(io::sha256(rive::write(pet())), "3260c1f0d290e94114f44cc20fce498d19e51f712cb7c1bc2c81bcd99a68c306");
}

RC_GTEST_PROP(RiveWriter, GivesBackAnyFileThatWasRead, (const std::vector<std::pair<std::uint16_t, char>>& edits)) {
  // An unknown type, with a padded key, a boolean of 2 and a number too long to keep.
  std::string bytes = to_riv(pet()) + std::string("\xF0\x7F\x85\x00\x01\x29\x02\x28\xFF\xFF\xFF\xFF\xFF\x01\x00", 15);
  RC_ASSERT(rive::write(rive::read(bytes).file) == bytes);
  for (const auto& [at, byte] : edits) {
    std::string edited = bytes;
    edited[at % bytes.size()] = byte;
    const rive::Document document(edited);
    if (!document.loads()) continue;
    RC_ASSERT(rive::write(document.file) == edited);
    bytes = edited;
  }
}

}  // namespace
}  // namespace animaudit::test
