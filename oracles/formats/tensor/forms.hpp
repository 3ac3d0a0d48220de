#pragma once

// The arrays that `convert` writes.

#include <vector>

#include "oracles/asset/form.hpp"
#include "oracles/formats/tensor/content.hpp"

namespace animaudit::tensor {

std::vector<Form> forms();
/// Null unless the asset has contact flags.
const Contacts* contacts_of(const Views& views);
}  // namespace animaudit::tensor
