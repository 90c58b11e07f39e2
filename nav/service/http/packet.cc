#include "nav/service/http/packet.h"

#include <utility>

namespace flownav::service {

std::string Packet::Take() && {
  header_["arrays"] = std::move(arrays_);
  std::string text = ReplyText(std::move(header_));
  text.resize(Aligned(sizeof(uint32_t) + text.size()) - sizeof(uint32_t), ' ');
  const auto length = static_cast<uint32_t>(text.size());
  return std::string(reinterpret_cast<const char*>(&length), sizeof(length)) + text + bytes_;
}

}  // namespace flownav::service
