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
    if (index / kPageSize >= pages_.size()) pages_.resize(index / kPageSize + 1);
    std::shared_ptr<Page>& page = pages_[index / kPageSize];
    if (page.use_count() != 1) {
      page = page ? std::make_shared<Page>(*page) : std::make_shared<Page>();
    }
    page->digest.reset();
    return page->entries[index % kPageSize];
  }

  // Whether `test(first index of the page)` holds for any written page with an entry in the range.
  template <class Test>
  bool AnyPage(uint32_t first, uint32_t last, Test test) const {
    for (uint32_t page = first / kPageSize; page <= last / kPageSize && page < pages_.size();
         ++page) {
      if (pages_[page] && test(page * kPageSize)) return true;
    }
    return false;
  }

  // Calls `visit(index)` in order, for every entry that may differ from `other`'s.
  template <class Visit>
  void ForEachUnshared(const CowTable& other, Visit visit) const {
    for (uint32_t page = 0; page < std::max(pages_.size(), other.pages_.size()); ++page) {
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
  // Each page remembers its share.
  template <class Hash>
  uint64_t Digest(Hash hash) {
    uint64_t sum = 0;
    for (uint32_t at = 0; at < pages_.size(); ++at) {
      if (!pages_[at]) continue;
      Page& page = *pages_[at];
      if (!page.digest) {
        page.digest = 0;
        for (uint32_t i = 0; i < kPageSize; ++i) {
          *page.digest += hash(at * kPageSize + i, page.entries[i]);
        }
      }
      sum += *page.digest;
    }
    return sum;
  }

  size_t CountBytes() const {
    const size_t unwritten = std::count(pages_.begin(), pages_.end(), nullptr);
    return pages_.capacity() * sizeof(pages_[0]) + (pages_.size() - unwritten) * sizeof(Page);
  }

 private:
  struct Page {
    std::array<T, kPageSize> entries{};
    std::optional<uint64_t> digest;
  };

  const Page* PageAt(uint32_t page) const {
    return page < pages_.size() ? pages_[page].get() : nullptr;
  }

  std::vector<std::shared_ptr<Page>> pages_;
};

}  // namespace flownav::internal
