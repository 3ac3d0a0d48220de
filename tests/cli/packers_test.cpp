#include <gmock/gmock.h>

#include "fixtures/character_files.hpp"
#include "fixtures/figure.hpp"
#include "tests/support/project.hpp"

// Our knight through the real packers.
namespace animaudit::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// The packer, and then its arguments.
class Packed : public testing::TestWithParam<Names>, protected Project {
 protected:
  Audit diff_after_packing(const skin::Character& edited) const {
    write("old.glb", fixtures::to_gltf(fixtures::knight()).glb());
    write("edited.glb", fixtures::to_gltf(edited).glb());
    Names command =
        GetParam()[0] == "gltfpack"
            ? Names{"node", in_checkout("node_modules/gltfpack/cli.js"), "-i", "edited.glb", "-o", "new.glb"}
            : Names{"node", in_checkout("tests/runtime/repack.js"), "edited.glb", "new.glb"};
    command.insert(command.end(), GetParam().begin() + 1, GetParam().end());
    const Finished done = run_process(command, root());
    if (done.status != 0) throw std::runtime_error(done.err);
    return audit({"diff", "old.glb", "new.glb"});
  }
};

TEST_P(Packed, IsTheSame) {
  const Audit result = diff_after_packing(fixtures::knight());
  EXPECT_EQ(result.status, 0) << result.json;
}

TEST_P(Packed, StillShowsABentKeyAtItsJointAndFrame) {
  skin::Character edited = fixtures::knight();
  constexpr std::size_t frame = 12;
  for (skin::Channel& channel : edited.animations[0].channels) {
    if (edited.nodes[channel.node].name != "LeftLeg") continue;
    float* key = &channel.values[4 * frame];
    const motion::Quat bent = motion::Quat{key[3], key[0], key[1], key[2]} * motion::about_axis(2, 20);
    std::ranges::copy(std::array{static_cast<float>(bent.x), static_cast<float>(bent.y), static_cast<float>(bent.z),
                                 static_cast<float>(bent.w)},
                      key);
  }
  const Found change = diff_after_packing(edited).only("golden.pose");
  EXPECT_THAT(change.message, AllOf(HasSubstr("LeftLeg is turned by"),
                                    HasSubstr(GetParam().back() == "60" ? "at frame 24" : "at frame 12")));
  EXPECT_NEAR(change.measured, 20, 0.2);
}

INSTANTIATE_TEST_SUITE_P(Packers, Packed,
                         testing::Values(Names{"gltfpack", "-kn", "-ke"}, Names{"gltfpack", "-kn", "-ke", "-cz"},
                                         Names{"gltfpack", "-kn", "-ke", "-af", "60"},
                                         Names{"gltf-transform", "unweld", "weld", "reorder", "dedup", "resample",
                                               "sparse"},
                                         Names{"gltf-transform", "quantize"}, Names{"gltf-transform", "meshopt"},
                                         Names{"gltf-transform", "draco"}),
                         [](const auto& tested) {
                           std::string name;
                           for (const std::string& word : tested.param) name += word + "_";
                           std::erase(name, '-');
                           return name.substr(0, name.size() - 1);
                         });

}  // namespace
}  // namespace animaudit::test
