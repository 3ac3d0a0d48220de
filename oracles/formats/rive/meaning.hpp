#pragma once

// Puts an object into words that do not depend on its ids, which shift with every edit.

#include "oracles/formats/rive/scene.hpp"

namespace animaudit::rive {

class Meanings {
 public:
  /// With `numbers`, a component goes by the number that this gives its id, so that two sides can be compared whatever
  /// was renamed. Without, it goes by its name, for a message. `artboard` is null for what lies outside any.
  Meanings(const Scene& scene, const Artboard* artboard, const std::vector<std::uint32_t>* numbers = nullptr)
      : scene_(scene), artboard_(artboard), numbers_(numbers) {}

  /// " key=value" for each setting that is not at its default, then the same for all that is attached to it. The ids
  /// of inputs, states and their animations are left to whoever knows the state machine.
  std::string of(const Object& object) const {
    std::size_t budget = most_objects;
    return of(object, budget);
  }
  std::string component(std::uint32_t id) const;

 private:
  /// Converters can be grouped in a circle.
  static constexpr std::size_t most_objects = 500;

  std::string of(const Object& object, std::size_t& budget) const;
  std::string whole(const Object* object, std::size_t& budget) const;
  std::string target_of(const Object& object, Key key, std::size_t& budget) const;
  std::string bytes_of(const Object& object, Key key) const;

  const Scene& scene_;
  const Artboard* artboard_;
  const std::vector<std::uint32_t>* numbers_;
};

}  // namespace animaudit::rive
