#include "nav/service/http/packet.h"

#include <utility>

namespace flownav::service {

std::string Packet::Take() && {
  header_.Key("arrays").BeginObject();
  for (const Array& array : arrays_) {
    header_.Key(array.name).BeginArray().String(array.type);
    header_.Unsigned(array.offset).Unsigned(array.length).EndArray();
  }
  header_.EndObject().EndObject();
  std::string text = std::move(header_).Take();
  text.resize(Aligned(sizeof(uint32_t) + text.size()) - sizeof(uint32_t), ' ');
  const auto length = static_cast<uint32_t>(text.size());
  return std::string(reinterpret_cast<const char*>(&length), sizeof(length)) + text + bytes_;
}

}  // namespace flownav::service
