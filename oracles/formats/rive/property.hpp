#pragma once

// The properties of a Rive object, and where they are kept.

#include <algorithm>
#include <concepts>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "oracles/formats/rive/schema.hpp"

namespace animaudit::rive {

/// A string that takes only a pointer's room. Most properties and objects have none, and a file has a million of them.
class RareText {
 public:
  RareText() = default;
  explicit RareText(std::string_view text) : RareText(borrowed(text)) {
    if (text_) text_->view = text_->own.assign(text);
  }
  /// `text` must outlive the result, and whatever that is moved to. A copy has a text of its own.
  static RareText borrowed(std::string_view text) {
    RareText rare;
    if (!text.empty()) rare.text_ = std::make_unique<Text>(Text{text, {}});
    return rare;
  }
  RareText(const RareText& other) : RareText(other.view()) {}
  RareText(RareText&&) noexcept = default;
  RareText& operator=(const RareText& other) { return *this = RareText(other); }
  RareText& operator=(RareText&&) noexcept = default;
  ~RareText() = default;

  std::string_view view() const { return text_ ? text_->view : std::string_view{}; }
  bool operator==(const RareText& other) const { return view() == other.view(); }

 private:
  struct Text {
    std::string_view view;
    std::string own;
  };

  std::unique_ptr<Text> text_;
};

struct Property {
  /// A stored key has 16 bits at most. Sharing a word with the wire takes a third off a file's largest part in memory.
  Key key : 24 {};
  Wire wire : 8 = Wire::uint;
  std::uint32_t bits = 0;  ///< any value but a string or bytes, as it is stored
  RareText bytes;

  Property() = default;
  Property(Key of, Wire as) : key(of), wire(as) {}
  /// For a key that the table has.
  Property(Key of, double value);
  Property(Key of, std::string_view value);
  template <std::integral Whole>
  Property(Key of, Whole value) : Property(of, static_cast<double>(value)) {}

  bool is_text() const { return wire == Wire::string || wire == Wire::bytes; }
  double number() const;
  bool operator==(const Property&) const = default;
};

/// An object's properties. Those that were read lie in their file's store, which spares an allocation for each object.
/// A copy always has a list of its own.
class PropertyList {
 public:
  PropertyList() = default;
  explicit PropertyList(std::span<const Property> own);
  PropertyList(const PropertyList& other) : PropertyList(std::span(other.begin(), other.end())) {}
  PropertyList(PropertyList&& other) noexcept { swap(other); }
  PropertyList& operator=(PropertyList other) noexcept {
    swap(other);
    return *this;
  }
  ~PropertyList() {
    if (is_own_) delete[] first_;
  }

  /// `stored` must outlive the result, and whatever that is moved to.
  static PropertyList borrowed(std::span<const Property> stored) {
    PropertyList list;
    list.first_ = stored.data();
    list.count_ = static_cast<std::uint32_t>(stored.size());
    return list;
  }

  const Property* begin() const { return first_; }
  const Property* end() const { return first_ + count_; }
  bool operator==(const PropertyList& other) const { return std::ranges::equal(*this, other); }

 private:
  void swap(PropertyList& other) noexcept {
    std::swap(first_, other.first_);
    std::swap(count_, other.count_);
    std::swap(is_own_, other.is_own_);
  }

  // A file has an object for every ten bytes, and each pass over them is as quick as they are small.
  const Property* first_ = nullptr;
  std::uint32_t count_ = 0;
  bool is_own_ = false;
};

/// Holds the properties of a file's objects, in blocks that never move, and the bytes that their texts lie in.
class PropertyStore {
 public:
  explicit PropertyStore(std::string bytes) : bytes_(std::move(bytes)) {}

  std::string_view bytes() const { return bytes_; }
  /// Adds to the list in hand.
  Property& add(Key key, Wire wire) {
    if (blocks_.empty() || blocks_.back().size() == blocks_.back().capacity()) add_block();
    return blocks_.back().emplace_back(key, wire);
  }
  /// Ends the list in hand, and gives it.
  std::span<const Property> end_list() {
    if (blocks_.empty()) return {};
    return std::span(blocks_.back()).subspan(std::exchange(first_in_hand_, blocks_.back().size()));
  }

 private:
  void add_block();

  std::string bytes_;
  std::vector<std::vector<Property>> blocks_;
  std::size_t first_in_hand_ = 0;
};

}  // namespace animaudit::rive
