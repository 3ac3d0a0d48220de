#pragma once

// Follows each person through the frames of 4D-Humans, which lists whoever is in view in any order.

#include "oracles/formats/tensor/array_reader.hpp"

namespace animaudit::tensor {

/// One who leaves the view and comes back is two.
struct Person {
  std::string name;
  Arrays arrays;                  ///< `global_orient`, `body_pose` and `trans`
  std::set<std::string> sources;  ///< the arrays of the file that those were made of
};

struct Crowd {
  std::vector<Person> people;
  std::vector<std::string> unread;  ///< the frames, or the people in them, that lack a part
};

/// `paths` are those that may be frames.
Crowd people_in(const ArrayIndex& index, const std::vector<std::string>& paths);

}  // namespace animaudit::tensor
