#pragma once

// The arrays that `convert` writes.

#include <optional>
#include <string>
#include <vector>

#include "oracles/asset/form.hpp"
#include "oracles/tensor/content.hpp"

namespace animaudit::tensor {

std::vector<Form> forms();
std::optional<motion::Poses> poses_in(const Views& views);
/// Null unless the asset has contact flags.
const Contacts* contacts_of(const Views& views);
/// All of them as an .npz, or the first as an .npy.
std::string packed(const Arrays& arrays, std::string_view extension);

}  // namespace animaudit::tensor
