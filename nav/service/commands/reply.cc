#include "nav/service/commands/reply.h"

#include <utility>

namespace flownav::service {

Reply Joined(Reply first, const Reply& second) {
  first.update(second);
  return first;
}

Reply CellList(const GridGeometry& grid, absl::FunctionRef<Reply(Cell)> value_of) {
  std::vector<uint8_t> items;
  for (int y = 0; y < grid.rows; ++y) {
    Reply row;
    for (int x = 0; x < grid.columns; ++x) row.push_back(value_of({x, y}));
    const std::string text = row.dump();
    if (y > 0) items.push_back(',');
    items.insert(items.end(), text.begin() + 1, text.end() - 1);
  }
  return Reply::binary(std::move(items));
}

std::string ReplyText(Reply reply) {
  std::vector<uint8_t> items;
  if (!reply.empty() && reply.back().is_binary()) {
    items.swap(reply.back().get_binary());
    reply.back() = Reply::array();
  }
  std::string text = reply.dump(-1, ' ', false, Reply::error_handler_t::replace);
  if (!items.empty()) {
    text.insert(text.rfind(']'), reinterpret_cast<const char*>(items.data()), items.size());
  }
  return text;
}

}  // namespace flownav::service
