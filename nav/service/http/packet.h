// A reply that a script reads with no parsing to speak of: the length of a JSON header as a
// uint32, the header, and arrays of numbers. The header's "arrays" gives each one's [type, offset
// from the header's end, length]. Numbers are in this machine's byte order, as are typed arrays.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "nav/service/commands/reply.h"

namespace flownav::service {

class Packet {
 public:
  Reply& header() { return header_; }

  template <class T>
  void Add(std::string_view name, const std::vector<T>& values) {
    static_assert(std::is_arithmetic_v<T>);
    const char kind = std::is_floating_point_v<T> ? 'f' : std::is_signed_v<T> ? 'i' : 'u';
    arrays_[name] = {kind + std::to_string(8 * sizeof(T)), bytes_.size(), values.size()};
    if (values.empty()) return;
    bytes_.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
    bytes_.resize(Aligned(bytes_.size()));
  }

  std::string Take() &&;

 private:
  static size_t Aligned(size_t size) { return (size + 7) / 8 * 8; }

  Reply header_;
  Reply arrays_ = Reply::object();
  std::string bytes_;
};

}  // namespace flownav::service
