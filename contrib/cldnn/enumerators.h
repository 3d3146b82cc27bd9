// The enums of stand_in.h, numbered as in OpenVINO 2026.4.0.
#pragma once

#include <cstdint>

// clang-format off
// NOLINTBEGIN(readability-identifier-naming, performance-enum-size, readability-enum-initial-value): the names and sizes are upstream's.
namespace ov::element {
enum class Type_t { dynamic, boolean, bf16, f16, f32, f64, i4, i8, i16, i32, i64, u1, u2, u3, u4, u6, u8 };
}  // namespace ov::element

namespace cldnn {

enum class allocation_type { unknown, cl_mem, usm_host, usm_shared, usm_device };

struct format_enumerators {
  enum type : std::int32_t {
    bfyx, bfxy, bfzyx, bfwzyx, bfuwzyx, bfvuwzyx, yxfb, byxf, fbyx, fyxb, fybx, xbfy, ybfx, bzyxf, byfx,
    bxfy, b_fs_yx_fsv2, b_fs_zyx_fsv2, b_fs_yx_fsv4, b_fs_zyx_fsv4, b_fs_yx_fsv8, b_fs_zyx_fsv8,
    b_fs_yx_fsv16, b_fs_yx_fsv32, b_fs_zyx_fsv16, b_fs_zyx_fsv32, bs_fs_yx_bsv16_fsv32,
    bs_fs_zyx_bsv16_fsv32, bs_fs_zyx_bsv16_fsv16, bs_fs_yx_bsv16_fsv16, bs_fs_yx_bsv4_fsv4,
    bs_fs_yx_bsv8_fsv4, bs_fs_zyx_bsv8_fsv4, bs_fs_yx_bsv16_fsv4, bs_fs_zyx_bsv16_fsv4, bs_fs_yx_bsv8_fsv2,
    bs_fs_zyx_bsv8_fsv2, bs_fs_yx_bsv16_fsv2, bs_fs_zyx_bsv16_fsv2, bs_fs_yx_bsv16_fsv8,
    bs_fs_zyx_bsv16_fsv8, bs_fs_yx_bsv4_fsv2, bs_fs_zyx_bsv4_fsv4, bs_fs_zyx_bsv4_fsv2,
    bs_fs_yx_bsv32_fsv32, bs_fs_yx_bsv32_fsv16, bs_fs_zyx_bsv32_fsv32, bs_fs_zyx_bsv32_fsv16, fs_b_yx_fsv32,
    bs_f_bsv16 = 51, nv12 = 53, oiyx = 55, ioyx, yxio, oizyx, iozyx, iyxo, oyxi, oyix, oxiy, os_iyx_osv16,
    o_is_yx_isv4, o_is_yx_isv16, os_is_yx_osv16_isv16, os_is_zyx_osv32_isv16, os_is_zyx_osv64_isv16 = 70,
    os_zyxi_osv16 = 72, os_is_yx_isv16_osv16, os_is_zyx_isv16_osv16, is_os_zyx_isv16_osv16,
    is_os_yx_isv16_osv16, os_is_yx_isv8_osv16_isv2, os_is_zyx_isv8_osv16_isv2, os_iyx_osv32, os_iyx_osv64,
    os_is_yx_isa8_osv8_isv4 = 88, os_is_zyx_isa8_osv8_isv4, os_is_yx_isa8_osv16_isv4,
    os_is_zyx_isa8_osv16_isv4, os_is_zyx_osa4_isa8_osv8_isv4 = 96, os_is_yx_osa4_isa8_osv8_isv4,
    os_is_yx_osv16_isv4, os_is_yx_osv8_isv4, os_is_zyx_osv16_isv16, os_is_yx_osv32_isv4_swizzled_by_2,
    os_is_yx_osv32_isv4, os_is_zyx_osv32_isv4, os_iyx_osv8, os_i_osv16 = 109, goiyx = 112, gioyx, gyxio, goizyx,
    giozyx, g_os_iyx_osv8, g_os_iyx_osv16, g_os_iyx_osv32, gs_oiyx_gsv16, gs_oizyx_gsv16, gs_oiyx_gsv32,
    g_is_os_zyx_isv16_osv16, g_os_is_yx_osv16_isv4, g_os_is_zyx_osv16_isv16, g_is_os_yx_isv16_osv16,
    g_os_is_zyx_isv8_osv16_isv2, g_os_is_yx_isv8_osv16_isv2, g_os_is_yx_isv16_osv16 = 136, custom = 144, any = -1,
  };
};

}  // namespace cldnn
// NOLINTEND(readability-identifier-naming, performance-enum-size, readability-enum-initial-value)
// clang-format on
