#include "oracles/formats/rive/property.hpp"

#include <bit>
#include <iterator>
#include <stdexcept>

#include "oracles/io/varint.hpp"

namespace animaudit::rive {

Property::Property(Key of, double value) : key(of), wire(known_property(of).wire) {
  if (is_text()) throw std::logic_error(name_of(key) + " takes no number");
  bits = wire == Wire::real   ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
         : wire == Wire::sint ? static_cast<std::uint32_t>(io::zigzag(static_cast<std::int64_t>(value)))
                              : static_cast<std::uint32_t>(value);
}

Property::Property(Key of, std::string_view value) : key(of), wire(known_property(of).wire), bytes(value) {
  if (!is_text()) throw std::logic_error(name_of(key) + " takes no text");
}

double Property::number() const {
  if (wire == Wire::real) return std::bit_cast<float>(bits);
  if (wire == Wire::sint) return static_cast<double>(io::unzigzag(bits));
  if (wire == Wire::boolean) return bits == 1 ? 1 : 0;
  return bits;
}

PropertyList::PropertyList(std::span<const Property> own)
    : count_(static_cast<std::uint32_t>(own.size())), is_own_(true) {
  auto copies = std::make_unique<Property[]>(own.size());  // NOLINT(*-avoid-c-arrays)
  std::ranges::copy(own, copies.get());
  first_ = copies.release();
}

void PropertyStore::add_block() {
  constexpr std::size_t usual_size = 1024;
  std::vector<Property> block;
  // A list lies in one block, so the one in hand moves along.
  const std::span in_hand = blocks_.empty() ? std::span<Property>{} : std::span(blocks_.back()).subspan(first_in_hand_);
  block.reserve(std::max(usual_size, 2 * in_hand.size()));
  std::ranges::move(in_hand, std::back_inserter(block));
  blocks_.push_back(std::move(block));
  first_in_hand_ = 0;
}

}  // namespace animaudit::rive
