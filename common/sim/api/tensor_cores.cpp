#include "sim/api/tensor_cores.hpp"

#include <fmt/core.h>

#include <cstring>

#include "sim/machine/naming.hpp"
#include "sim/observers/all.hpp"

namespace cudalab::sim {
namespace {

using device::Format;
using device::Rounding;

double element_at(const Fragment& fragment, unsigned index) {
  const Element element = fragment.matrix.element;
  device::Bits bits = 0;
  std::memcpy(&bits, &fragment.data[index * bytes_of(element)], bytes_of(element));
  if (element == Element::s8) return static_cast<std::int8_t>(bits);
  if (element > Element::s8) return static_cast<std::int32_t>(bits);
  return cudalab_decode(bits, static_cast<Format>(element));
}

/// Tensor cores cut a sum of floats short, and round one of halves.
device::Bits encode_sum(double sum, const Matrix& matrix) {
  if (matrix.element != Element::s32) {
    return cudalab_encode(sum, static_cast<Format>(matrix.element),
                          matrix.element == Element::f32 ? Rounding::rz : Rounding::rn);
  }
  return cudalab_to_integer(sum, matrix.saturates ? 32 : 64, true, Rounding::rz);
}

std::size_t word_at(const Fragment& fragment, unsigned index) {
  return index * bytes_of(fragment.matrix.element) / 4;
}

/// A row of a, or a column of b.
struct Line {
  std::array<double, 32> values;
  abi::Origin origin;
};

void gather(std::array<Line, 32>& lines, const Fragment& fragment, unsigned lane) {
  const Matrix& matrix = fragment.matrix;
  const bool is_a = matrix.factor == Factor::a;
  for (unsigned i = 0; i < distinct_elements(matrix); ++i) {
    const auto [row, column] = cell_of(matrix, lane, i);
    Line& line = lines[is_a ? row : column];
    line.values[is_a ? column : row] = element_at(fragment, i);
    line.origin = std::max(line.origin, fragment.origins[word_at(fragment, i)]);
  }
}

/// The first lane does the work of all.
abi::Loaded multiply_fragments(const Warp& warp, unsigned group, unsigned lane) {
  require_whole_warp(warp, group, lane);
  if (lane != 0) return {};
  static std::array<Line, 32> rows;
  static std::array<Line, 32> columns;
  for (unsigned i = 0; i < 32; ++i) rows[i].origin = columns[i].origin = 0;
  for_each_lane(group, [&](unsigned other) {
    gather(rows, offer_of<Product>(warp, other).a, other);
    gather(columns, offer_of<Product>(warp, other).b, other);
  });
  for_each_lane(group, [&](unsigned other) {
    auto& [d, a, b, c] = offer_of<Product>(warp, other);
    const std::size_t bytes = bytes_of(d.matrix.element);
    for (unsigned i = 0; i < d.matrix.held; ++i) {
      const auto [row, column] = cell_of(d.matrix, other, i);
      double sum = element_at(c, i);
      for (unsigned k = 0; k < d.matrix.k; ++k)
        sum += rows[row].values[k] * columns[column].values[k];
      const abi::Origin origin =
          std::max({rows[row].origin, columns[column].origin, c.origins[word_at(c, i)]});
      d.set(i * bytes, bytes, piece_of({encode_sum(sum, d.matrix), origin}));
    }
  });
  return {};
}

}  // namespace

std::size_t bytes_of(Element element) {
  static constexpr std::array<std::uint8_t, 8> kBytes{2, 2, 4, 4, 8, 1, 1, 4};
  return kBytes[static_cast<int>(element)];
}

unsigned distinct_elements(const Matrix& matrix) {
  return (matrix.factor == Factor::b ? matrix.k : matrix.m) *
         (matrix.factor == Factor::a ? matrix.k : matrix.n) / kWarpSize;
}

Piece Fragment::piece(std::size_t offset, std::size_t count) const {
  Piece piece;
  std::memcpy(piece.data.data(), &data[offset], count);
  std::copy_n(&origins[offset / 4], (count + 3) / 4, piece.origins.begin());
  return piece;
}

void Fragment::set(std::size_t offset, std::size_t count, const Piece& piece) {
  std::memcpy(&data[offset], piece.data.data(), count);
  for (std::size_t word = 0; 4 * word < count; ++word) {
    abi::Origin& origin = origins[offset / 4 + word];
    origin = offset % 4 == 0 ? piece.origins[word] : std::min(origin, piece.origins[word]);
  }
}

// A matrix is cut into tiles of 8 lines. Four lanes share a line of a tile, each with a run of
// neighbours. The tiles are taken in bands of one or two, and a band's from top to bottom first.
Cell cell_of(const Matrix& matrix, unsigned lane, unsigned index) {
  const bool is_sum = matrix.factor == Factor::accumulator;
  // The hardware makes a product of 8 × 32 as its transpose.
  const bool is_transposed = is_sum ? matrix.m < matrix.n : matrix.factor == Factor::b;
  const bool is_tall = is_sum || (matrix.factor == Factor::a) == (matrix.m >= matrix.n);
  const unsigned lines = is_transposed ? matrix.n : matrix.m;
  const unsigned length = is_sum ? std::min(matrix.m, matrix.n) : matrix.k;
  const unsigned run = is_sum ? 2 : std::max<unsigned>(4 / bytes_of(matrix.element), 1);
  const unsigned band = is_tall && lines > 8 ? 2 : 1;
  const unsigned across = length / (4 * run);

  const unsigned tile = index / run;
  const unsigned line = 8 * (tile % band + tile / (band * across) * band) + lane / 4;
  const unsigned place = (tile / band % across * 4 + lane % 4) * run + index % run;
  return is_transposed ? Cell{place, line} : Cell{line, place};
}

void require_whole_warp(const Warp& warp, unsigned group, unsigned lane) {
  const Site site = warp.lanes[std::countr_zero(group)].site;
  if (group == ~0U && warp.lanes[lane].site == site) return;
  const std::string absence =
      group != ~0U ? fmt::format("lane {} has ended or never existed", std::countr_one(group))
                   : fmt::format("lane {} is at another{}", lane, at_line(warp.lanes[lane].site));
  fail({Kind::warp_mask, site,
        fmt::format("only part of a warp takes part in a matrix operation\nIn {}, lane {} is at "
                    "this one, but {}.",
                    machine.running.launch->execution.name, std::countr_zero(group), absence),
        "each of the 32 lanes holds a part of the matrix: which of them reach this line?"});
}

abi::Loaded meet_whole_warp(Rule rule, const void* offer) {
  const Site site = current_site();
  const Lane arrival{rule, site, ~0U, 0, address_of(offer)};
  const Lane lane = meet_warp(arrival);
  __cudalab_cursor.site = site;
  return {lane.result, lane.result_origin};
}

void multiply_in_warp(Product& product) {
  observers.on_activity(Activity::matrix_instruction);
  const Matrix& shape = product.d.matrix;
  observers.on_matrix_product(2 * shape.m * shape.n * shape.k / kWarpSize);
  machine.budget.charge(product.d.matrix.held * product.d.matrix.k / 4);
  meet_whole_warp(multiply_fragments, &product);
}

}  // namespace cudalab::sim
