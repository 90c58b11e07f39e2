#include "nav/agents/tick_kernel.h"

#include "profiles/kernel_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nav/agents/tick_kernel.cc"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "nav/agents/find_near-inl.h"
#include "nav/agents/march-inl.h"
#include "nav/agents/separate-inl.h"

HWY_BEFORE_NAMESPACE();
namespace flownav::internal::HWY_NAMESPACE {

const TickKernel* TickKernelOfTarget() {
  static const TickKernel kKernel = {tick::FindNear, tick::FindForPack, tick::FillPack, tick::March,
                                     tick::Separate};
  return &kKernel;
}

}  // namespace flownav::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flownav::internal {

HWY_EXPORT(TickKernelOfTarget);

const TickKernel& ChooseTickKernel() { return *HWY_DYNAMIC_DISPATCH(TickKernelOfTarget)(); }

}  // namespace flownav::internal
#endif
