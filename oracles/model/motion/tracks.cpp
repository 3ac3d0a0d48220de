#include "oracles/model/motion/tracks.hpp"

namespace animaudit::motion {

// An odd number of cache lines a row keeps the rows from all landing in one cache set.
Tracks::Tracks(std::size_t rows, std::size_t capacity)
    : rows_(rows), capacity_(capacity), stride_(((capacity / widest_vector + 2) | 1U) * widest_vector) {
  constexpr std::size_t alignment = widest_vector * sizeof(float);
  const std::size_t bytes = rows_ * stride_ * sizeof(float);
  std::size_t space = bytes + alignment;
  memory_ = io::zeroed_memory(space);
  void* start = memory_.get();
  first_ = static_cast<float*>(std::align(alignment, bytes, start, space));
}

}  // namespace animaudit::motion
