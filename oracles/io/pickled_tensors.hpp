#pragma once

// The arrays of numpy and joblib, and the tensors of torch, as a pickle describes them.

#include <functional>
#include <map>
#include <optional>

#include "oracles/io/pickle.hpp"

namespace animaudit::pickle {

/// Shared references and strides let a small file describe any amount of data, so all that is made is counted.
class Allowance {
 public:
  explicit Allowance(const io::Limits& limits) : limits_(limits) {}

  void earn(std::size_t bytes_read) { read_ += static_cast<double>(bytes_read); }
  /// Throws io::ReadError past the limit.
  void spend(double bytes);

 private:
  io::Limits limits_;
  double read_ = 0;
  double spent_ = 0;
};

class Tensors {
 public:
  /// Gives the bytes of a storage of torch's archive.
  using ReadStorage = std::function<std::string(const std::string& key)>;

  Tensors(Document& document, Allowance& allowance, ReadStorage read_storage = {})
      : document_(document), allowance_(allowance), read_storage_(std::move(read_storage)) {}

  /// As Document::load. Torch's form before 1.6 counts as one pickle, though it is five and their storages.
  const Value& load(std::string_view& bytes);
  /// Nothing if the value is no array of plain elements.
  std::optional<npy::Array> array_of(const Value& value);

 private:
  std::string_view bytes_of(const Value& value);
  npy::Array filled(npy::Array array, const Value& shape, std::string_view bytes);
  npy::Array gathered(npy::Array array, std::string_view bytes, std::size_t offset, const npy::Shape& strides);
  npy::Array from_buffer(const Value& call);
  const Value* storage_of(const Value& value);
  std::optional<npy::Array> tensor_of(const Value& storage, const Value* view);

  Document& document_;
  Allowance& allowance_;
  ReadStorage read_storage_;
  std::map<const Value*, std::string> decoded_;
  std::map<std::string, std::string> members_;
  std::map<const Value*, std::string_view> storages_;  ///< by reference
  std::map<const Value*, const Value*> nested_;        ///< the reference that each nested file holds
};

/// The list that an array of Python objects holds, or null if the value is no such array.
const Value* objects_in(const Value& value);

}  // namespace animaudit::pickle
