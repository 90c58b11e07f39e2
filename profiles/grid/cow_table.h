// A sparse array whose copies share their pages until one is written. That makes a copy of a huge
// world cheap, and lets two copies be compared, or one be hashed, by looking only at what changed.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace flownav::internal {

template <class T>
class CowTable {
 public:
  static constexpr uint32_t kPageSize = 64;

  // Entries that were never written read as T{}.
  const T& operator[](uint32_t index) const {
    static const T kUnwritten{};
    const Page* page = PageAt(index / kPageSize);
    return page != nullptr ? page->entries[index % kPageSize] : kUnwritten;
  }

  T& Edit(uint32_t index) {
    std::vector<std::shared_ptr<Page>>& pages = Unshare(root_).pages;
    if (index / kPageSize >= pages.size()) pages.resize(index / kPageSize + 1);
    return Unshare(pages[index / kPageSize]).entries[index % kPageSize];
  }

  // Whether `test(first index of the page)` holds for any written page with an entry in the range.
  template <class Test>
  bool AnyPage(uint32_t first, uint32_t last, Test test) const {
    for (uint32_t page = first / kPageSize; page <= last / kPageSize && page < CountPages();
         ++page) {
      if (PageAt(page) != nullptr && test(page * kPageSize)) return true;
    }
    return false;
  }

  // Calls `visit(index)` in order, for every entry that may differ from `other`'s.
  template <class Visit>
  void ForEachUnshared(const CowTable& other, Visit visit) const {
    if (root_ == other.root_) return;
    for (uint32_t page = 0; page < std::max(CountPages(), other.CountPages()); ++page) {
      if (PageAt(page) == other.PageAt(page)) continue;
      for (uint32_t i = 0; i < kPageSize; ++i) visit(page * kPageSize + i);
    }
  }
  // Calls `visit(index)` in order, for every entry that may have been written.
  template <class Visit>
  void ForEachWritten(Visit visit) const {
    ForEachUnshared(CowTable(), visit);
  }

  // The sum of `hash(index, entry)`, which must be 0 for T{} and the same function on every call.
  // The table remembers the sum, and each page its share.
  template <class Hash>
  uint64_t Digest(Hash hash) {
    if (!root_) return 0;
    if (root_->digest) return *root_->digest;
    uint64_t sum = 0;
    for (uint32_t at = 0; at < CountPages(); ++at) {
      if (!root_->pages[at]) continue;
      Page& page = *root_->pages[at];
      if (!page.digest) {
        page.digest = 0;
        for (uint32_t i = 0; i < kPageSize; ++i) {
          *page.digest += hash(at * kPageSize + i, page.entries[i]);
        }
      }
      sum += *page.digest;
    }
    root_->digest = sum;
    return sum;
  }

  size_t CountBytes() const {
    if (!root_) return 0;
    const std::vector<std::shared_ptr<Page>>& pages = root_->pages;
    const size_t unwritten = std::count(pages.begin(), pages.end(), nullptr);
    return pages.capacity() * sizeof(pages[0]) + (pages.size() - unwritten) * sizeof(Page);
  }

 private:
  struct Page {
    std::array<T, kPageSize> entries{};
    std::optional<uint64_t> digest;
  };
  // Shared too, so that an unchanged table of any size is copied, compared and hashed at once.
  struct Root {
    std::vector<std::shared_ptr<Page>> pages;
    std::optional<uint64_t> digest;
  };

  template <class Node>
  static Node& Unshare(std::shared_ptr<Node>& node) {
    if (node.use_count() != 1) {
      node = node ? std::make_shared<Node>(*node) : std::make_shared<Node>();
    }
    node->digest.reset();
    return *node;
  }

  size_t CountPages() const { return root_ ? root_->pages.size() : 0; }
  const Page* PageAt(uint32_t page) const {
    return page < CountPages() ? root_->pages[page].get() : nullptr;
  }

  std::shared_ptr<Root> root_;
};

}  // namespace flownav::internal
