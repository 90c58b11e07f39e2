#include "nav/crowd/crowd_kernel.h"

#include "profiles/kernel_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "nav/crowd/crowd_kernel.cc"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "nav/crowd/find_near-inl.h"
#include "nav/crowd/separate-inl.h"
#include "nav/crowd/steer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace flownav::internal::HWY_NAMESPACE {

const CrowdKernel* CrowdKernelOfTarget() {
  static const CrowdKernel kKernel = {lanes::FindForPack, lanes::FillPack, lanes::SteerPack,
                                      lanes::SeparatePacks};
  return &kKernel;
}

}  // namespace flownav::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flownav::internal {

HWY_EXPORT(CrowdKernelOfTarget);

const CrowdKernel& ChooseCrowdKernel() { return *HWY_DYNAMIC_DISPATCH(CrowdKernelOfTarget)(); }

}  // namespace flownav::internal
#endif
