# The sources that FLOWNAV_FETCH_DEPENDENCIES builds. Each has the name that find_package knows it
# by, so -DFETCHCONTENT_SOURCE_DIR_<NAME>=FOLDER puts a copy of your own in its place.
set(github https://github.com)
flownav_pin(absl ${github}/abseil/abseil-cpp/archive/refs/tags/20240722.0.tar.gz
            f50e5ac311a81382da7fa75b97310e4b9006474f9560ac46f54a9967f07d4ae3)
flownav_pin(hwy ${github}/google/highway/archive/refs/tags/1.2.0.tar.gz
            7e0be78b8318e8bdbf6fa545d2ecb4c90f947df03f7aadc42c1967f019e63343)
flownav_pin(Boost https://archives.boost.io/release/1.88.0/source/boost_1_88_0.tar.bz2
            46d9d2c06637b219270877c9e16155cbd015b6dc84349af064c088e9b5b12f7b)
flownav_pin(fmt ${github}/fmtlib/fmt/archive/refs/tags/10.1.1.tar.gz
            78b8c0a72b1c35e4443a7e308df52498252d1cefc2b08c9a97bc9ee6cfe61f8b)
flownav_pin(spdlog ${github}/gabime/spdlog/archive/refs/tags/v1.15.2.tar.gz
            7a80896357f3e8e920e85e92633b14ba0f229c506e6f978578bdc35ba09e9a5d)
flownav_pin(ZLIB ${github}/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
            9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23)
flownav_pin(nlohmann_json ${github}/nlohmann/json/archive/refs/tags/v3.11.3.tar.gz
            0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)
flownav_pin(EXPAT ${github}/libexpat/libexpat/archive/refs/tags/R_2_9_0.tar.gz
            6e8ce7b52ebbaa423c59becc7cf1e6875c42e49228c062ac8123c10e700cec27)
flownav_pin(PNG https://downloads.sourceforge.net/project/libpng/libpng16/1.6.59/libpng-1.6.59.tar.gz
            86a3e4b501f7f50e392c4e456ea158893e9a595b1c63eb88c7bb9f6cf8772dad)
flownav_pin(zstd ${github}/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz
            eb33e51f49a15e023950cd7825ca74a4a2b43db8354825ac24fc1b7ee09e6fa3)
flownav_pin(GTest ${github}/google/googletest/archive/refs/tags/v1.16.0.tar.gz
            78c676fc63881529bf97bf9d45948d905a66833fbfa5318ea2cd7478cb98f399)
