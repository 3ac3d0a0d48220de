// The rule on a skin's inverse bind matrices.

#include "checks/gltf/file_rules.hpp"
#include "checks/rules.hpp"

namespace animaudit::checks {

const Rule skin_bind_matrix{
    .id = "skin.bind-matrix",
    .summary = "An inverse bind matrix is missing, singular or not affine.",
    .why = "Every vertex on that joint is flattened or thrown far away.",
    .fix = "Bind the mesh again with no joint at scale 0, and write the matrices column by column.",
    .checks = {on<check_gltf<gltf::faults::bind_matrix>>()}};

}  // namespace animaudit::checks
