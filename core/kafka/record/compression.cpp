#include "core/kafka/record/compression.h"

#include "core/kafka/record/bytes.h"

#include <memory>

#define ZLIB_CONST
#include <lz4frame.h>
#include <snappy.h>
#include <zlib.h>
#include <zstd.h>

namespace minikafka {
namespace {

/// The Java client writes this header, which ends in two version numbers, and then several snappy blocks. librdkafka
/// sends one block with no header. Neither client uses snappy's own stream format.
constexpr std::string_view xerialHeader{"\x82SNAPPY\0\0\0\0\1\0\0\0\1", 16};
constexpr std::size_t xerialMagicBytes = 8;
constexpr int gzipWindowBits = 15 + 16; ///< Adding 16 makes zlib use the gzip format.

tl::unexpected<Error> notValid(Codec codec)
{
    return fail(ErrorCode::Corrupt, "its records are not valid ", nameOf(codec));
}

tl::unexpected<Error> tooLarge()
{
    return fail(ErrorCode::TooLarge, "its records unpack to more than the limit of ", byteSize(maxUnpackedBytes));
}

tl::unexpected<Error> cannotCompress(Codec codec)
{
    return fail(ErrorCode::Io, "The ", nameOf(codec), " library could not compress a batch.");
}

/// The result of one call to a decompression library: the bytes that it took as input and gave as output.
struct Progress {
    std::size_t taken = 0;
    std::size_t given = 0;
    bool isAtEndOfFrame = false;
    bool hasFailed = false;
};

/// Calls `step` until the input ends. The output grows as needed, since a frame's stated size may be missing or false.
template <class Step>
Result<std::string> unpackStream(Codec codec, std::string_view in, Step step)
{
    std::string out;
    for (std::size_t filled = 0;;) {
        if (filled == out.size())
            out.resize(std::min(std::max((in.size() * 4) + 256, filled * 2), maxUnpackedBytes + 1));
        const Progress progress = step(in, std::span(out).subspan(filled));
        if (progress.hasFailed || progress.taken + progress.given == 0)
            return notValid(codec);
        in.remove_prefix(progress.taken);
        filled += progress.given;
        if (filled > maxUnpackedBytes)
            return tooLarge();
        if (progress.isAtEndOfFrame && in.empty()) {
            out.resize(filled);
            return out;
        }
    }
}

void aim(z_stream& stream, std::string_view in, std::span<char> out)
{
    stream.next_in = reinterpret_cast<const Bytef*>(in.data());
    stream.avail_in = static_cast<uInt>(in.size());
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = static_cast<uInt>(out.size());
}

Result<std::string> packGzip(std::string_view bytes)
{
    constexpr int memoryLevel = 8;
    z_stream stream{};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, gzipWindowBits, memoryLevel, Z_DEFAULT_STRATEGY)
        != Z_OK)
        return cannotCompress(Codec::Gzip);
    const std::unique_ptr<z_stream, decltype(&deflateEnd)> closer(&stream, deflateEnd);
    std::string out(deflateBound(&stream, bytes.size()), '\0');
    aim(stream, bytes, out);
    if (deflate(&stream, Z_FINISH) != Z_STREAM_END)
        return cannotCompress(Codec::Gzip);
    out.resize(stream.total_out);
    return out;
}

Result<std::string> unpackGzip(std::string_view bytes)
{
    z_stream stream{};
    if (inflateInit2(&stream, gzipWindowBits) != Z_OK)
        return notValid(Codec::Gzip);
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
    return unpackStream(Codec::Gzip, bytes, [&](std::string_view in, std::span<char> out) {
        aim(stream, in, out);
        const int status = inflate(&stream, Z_NO_FLUSH);
        const Progress progress{in.size() - stream.avail_in, out.size() - stream.avail_out, status == Z_STREAM_END,
                                status != Z_OK && status != Z_STREAM_END};
        if (progress.isAtEndOfFrame)
            inflateReset(&stream);
        return progress;
    });
}

std::string packSnappy(std::string_view bytes)
{
    constexpr std::size_t blockBytes = std::size_t(32) * 1024;
    std::string out(xerialHeader);
    std::string block;
    for (std::size_t at = 0; at < bytes.size(); at += blockBytes) {
        const auto piece = bytes.substr(at, blockBytes);
        snappy::Compress(piece.data(), piece.size(), &block);
        putInt(out, static_cast<std::int32_t>(block.size()));
        out += block;
    }
    return out;
}

Result<std::string> unpackSnappy(std::string_view bytes)
{
    const bool isFramed = bytes.starts_with(xerialHeader.substr(0, xerialMagicBytes));
    ByteReader in(bytes);
    in.take(isFramed ? std::ssize(xerialHeader) : 0);
    std::string out;
    while (!in.rest().empty()) {
        const auto block = in.take(isFramed ? in.fixed<std::int32_t>() : std::ssize(bytes));
        std::size_t size = 0;
        if (in.hasFailed() || !snappy::GetUncompressedLength(block.data(), block.size(), &size))
            return notValid(Codec::Snappy);
        const std::size_t filled = out.size();
        if (size > maxUnpackedBytes - filled)
            return tooLarge();
        out.resize(filled + size);
        if (!snappy::RawUncompress(block.data(), block.size(), &out[filled]))
            return notValid(Codec::Snappy);
    }
    return out;
}

Result<std::string> packLz4(std::string_view bytes)
{
    LZ4F_preferences_t preferences{};
    preferences.frameInfo.blockSizeID = LZ4F_max64KB;
    preferences.frameInfo.blockMode = LZ4F_blockIndependent; // Kafka refuses linked blocks, the library's default.
    std::string out(LZ4F_compressFrameBound(bytes.size(), &preferences), '\0');
    const std::size_t size = LZ4F_compressFrame(out.data(), out.size(), bytes.data(), bytes.size(), &preferences);
    if (LZ4F_isError(size) != 0)
        return cannotCompress(Codec::Lz4);
    out.resize(size);
    return out;
}

Result<std::string> unpackLz4(std::string_view bytes)
{
    LZ4F_dctx* context = nullptr;
    if (LZ4F_isError(LZ4F_createDecompressionContext(&context, LZ4F_VERSION)) != 0)
        return notValid(Codec::Lz4);
    const std::unique_ptr<LZ4F_dctx, decltype(&LZ4F_freeDecompressionContext)> closer(context,
                                                                                      LZ4F_freeDecompressionContext);
    return unpackStream(Codec::Lz4, bytes, [&](std::string_view in, std::span<char> out) {
        std::size_t taken = in.size();
        std::size_t given = out.size();
        const std::size_t hint = LZ4F_decompress(context, out.data(), &given, in.data(), &taken, nullptr);
        return Progress{taken, given, hint == 0, LZ4F_isError(hint) != 0};
    });
}

Result<std::string> packZstd(std::string_view bytes)
{
    std::string out(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size = ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(size) != 0)
        return cannotCompress(Codec::Zstd);
    out.resize(size);
    return out;
}

Result<std::string> unpackZstd(std::string_view bytes)
{
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context)
        return notValid(Codec::Zstd);
    return unpackStream(Codec::Zstd, bytes, [&](std::string_view in, std::span<char> out) {
        ZSTD_inBuffer from{in.data(), in.size(), 0};
        ZSTD_outBuffer to{out.data(), out.size(), 0};
        const std::size_t hint = ZSTD_decompressStream(context.get(), &to, &from);
        return Progress{from.pos, to.pos, hint == 0, ZSTD_isError(hint) != 0};
    });
}

} // namespace

Result<std::string> compress(Codec codec, std::string_view bytes)
{
    switch (codec) {
    case Codec::Gzip: return packGzip(bytes);
    case Codec::Snappy: return packSnappy(bytes);
    case Codec::Lz4: return packLz4(bytes);
    case Codec::Zstd: return packZstd(bytes);
    case Codec::None: break;
    }
    return std::string(bytes);
}

Result<std::string> decompress(Codec codec, std::string_view bytes)
{
    switch (codec) {
    case Codec::Gzip: return unpackGzip(bytes);
    case Codec::Snappy: return unpackSnappy(bytes);
    case Codec::Lz4: return unpackLz4(bytes);
    case Codec::Zstd: return unpackZstd(bytes);
    case Codec::None: break;
    }
    return std::string(bytes);
}

} // namespace minikafka
