#pragma once

// The typed views through which rules see an asset.

#include <cstdint>
#include <string>
#include <typeindex>
#include <vector>

namespace animaudit {

/// One side of an asset that rules can look at, such as its Clip. A rule runs on every view of the type it takes.
struct View {
  std::type_index type;
  const void* data = nullptr;  ///< null when the asset should have this view and is too damaged to
  std::string why_not;
  std::string clip;            ///< tells apart the views of an asset that has several of a type
  bool is_on_request = false;  ///< a golden has it, and its asset only in a run that asks for it
  /// A game may play other clips than a file holds: cuts of its takes, or its curves on a scene's skeleton. Rules judge
  /// what is played, and what is held is what must stay the same.
  enum class Role : std::uint8_t { both, only_played, only_held } role = Role::both;

  template <class T>
  static View of(const T& data) {
    return {.type = typeid(T), .data = &data};
  }
  template <class T>
  static View missing(std::string why_not) {
    return {.type = typeid(T), .why_not = std::move(why_not)};
  }
};

using Views = std::vector<View>;

inline bool is_damaged(const Views& views) {
  for (const View& view : views)
    if (view.data == nullptr) return true;
  return false;
}

/// The first view of type T, if it is there.
template <class T>
const T* find_view(const Views& views) {
  for (const View& view : views)
    if (view.type == typeid(T)) return static_cast<const T*>(view.data);
  return nullptr;
}

/// That of one clip, or of the whole asset.
template <class T>
const T* find_view(const Views& views, std::string_view clip) {
  for (const View& view : views)
    if (view.type == typeid(T) && (view.clip == clip || view.clip.empty())) return static_cast<const T*>(view.data);
  return nullptr;
}

}  // namespace animaudit
