#include "checks/gltf/file_rules.hpp"

#include "checks/rules.hpp"

namespace animaudit::checks {
const Rule gltf_syntax{.id = "gltf.syntax",
                       .explains_damage = true,
                       .summary = "A glTF or GLB cannot be parsed, or an index in it names nothing.",
                       .why = "A loader refuses it, or crashes on the part that it reaches last.",
                       .fix = "Export it again, as glTF 2.0.",
                       .checks = {on<check_gltf<gltf::faults::syntax>>()}};

const Rule gltf_accessor{
    .id = "gltf.accessor",
    .explains_damage = true,
    .summary = "A buffer is missing or too short, or a buffer view or accessor does not fit its buffer or its purpose.",
    .why = "Some loaders read past the end without a word, and show noise.",
    .fix = "Export it again, and keep its `.bin` files with it.",
    .details =
        "Buffers are read from the file itself or from inside the audited folders, never from a URL. Data that is "
        "compressed with a meshopt version later than 1 is not decoded, and is a warning.",
    .checks = {on<check_gltf<gltf::faults::accessor>>()}};

const Rule gltf_hierarchy{.id = "gltf.hierarchy",
                          .explains_damage = true,
                          .summary = "A node has two parents, or is its own ancestor.",
                          .why = "A loader recurses without end, or places the node twice.",
                          .fix = "Mend the tool that wrote the `children` lists.",
                          .checks = {on<check_gltf<gltf::faults::hierarchy>>()}};

const Rule gltf_key_times{.id = "gltf.key-times",
                          .explains_damage = true,
                          .summary = "Key times are negative, repeated or out of order.",
                          .why = "Players search the keys by bisection, and divide by the time between two.",
                          .fix = "Sort the keys, drop the repeats, and start at 0.",
                          .checks = {on<check_gltf<gltf::faults::key_times>>()}};

const Rule gltf_stride{.id = "gltf.stride",
                       .severity = Severity::warning,
                       .summary = "The keys of a clip lie in a buffer view that has a `byteStride`.",
                       .why =
                           "glTF allows a stride only on vertex data. Khronos's validator calls this an error, and "
                           "Defold refuses the file.",
                       .fix = "Export it again, or give the keys a buffer view of their own without a stride.",
                       .checks = {on<check_gltf<gltf::faults::stride>>()}};

const Rule gltf_humanoid{
    .id = "gltf.humanoid",
    .severity = Severity::warning,
    .summary = "A VRM's map of bones breaks the specification, or a VRM Animation's hips rest at no height.",
    .why = "A retargeted clip bends the wrong joint, or sends the avatar to infinity.",
    .fix = "Mend the humanoid map. Export an animation with its skeleton standing in a T-pose.",
    .details =
        "Each part must lie under the part that VRM makes its parent or, if the file lacks that, the next one up.",
    .checks = {on<check_gltf<gltf::faults::humanoid>>()}};

const Rule gltf_unit_rotation{
    .id = "gltf.unit-rotation",
    .summary = "A rotation is not of unit length.",
    .why = "An engine that does not normalise it scales and shears the joint.",
    .fix = "Normalise the quaternions before they are written.",
    .details =
        "The quaternion's length may differ from 1 by 0.00769, which allows for rotations that are stored as bytes.",
    .checks = {on<check_gltf<gltf::faults::unit_rotation>>()}};

}  // namespace animaudit::checks
