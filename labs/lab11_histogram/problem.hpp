/// @file
/// The problem of lab 11: a histogram of bytes.
#pragma once

#include <numeric>
#include <string_view>

#include "histogram.hpp"
#include "problem/problem.hpp"

namespace cudalab::problem {

/// Words drawn at random from a passage, so that letters are about as common as in English.
inline std::vector<unsigned char> english_text(std::size_t n) {
  constexpr std::string_view kPassage =
      " Every morning the keeper of the harbour walked down to the water and counted the boats. "
      "Some were heavy with fish, and others had just come in from the islands with wool, salt or "
      "a dozen sleepy passengers. She made a mark for each in her book, which was quick work in "
      "winter. In summer there were so many that her children had to help, and then they all "
      "wanted the same page at the same time. ";
  std::vector<unsigned char> text;
  text.reserve(n + kPassage.size());
  const std::uint64_t seed = random_bits();
  while (text.size() < n) {
    const std::size_t place = bits_at(seed, text.size()) % (kPassage.size() - 1);
    const std::size_t begin = kPassage.rfind(' ', place) + 1;
    const std::string_view word = kPassage.substr(begin, kPassage.find(' ', begin) + 1 - begin);
    text.insert(text.end(), word.begin(), word.end());
  }
  text.resize(n);
  return text;
}

struct Histogram : Problem {
  using Problem::Problem;

  const std::size_t n = number("n");
  const std::string values = choice("values", {"random", "text", "equal"});
  Input<unsigned char>& in = input("d_bytes", n, [this](std::size_t) { return draw(); });
  Output<unsigned>& bins = output<unsigned>("d_bins", kBins);

  void call(auto function) const { function(in, n, bins); }

  void reference() override {
    for (const unsigned char byte : in.values()) ++bins.expected[byte];
  }

  [[nodiscard]] std::string hint(const Mismatch& mismatch) const override {
    if (mismatch.never_written) {
      return "the bins start as garbage: who stores each, on every call, and even for a value that "
             "never occurs?";
    }
    const std::vector<unsigned> counts = bins.current_values();
    const std::size_t total = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
    if (total == n) return "as many bytes are counted as there are: does each pick its own bin?";
    const char* question = "is each byte counted once, from 0, and nothing past the end?";
    if (total < n) {
      question = values == "equal" && (n - total) % 256 == 0
                     ? "how far can your narrowest counter count?"
                     : "who counts the last bytes, and does every count reach the merge?";
    }
    return "the bins add up to " + std::to_string(total) + ", and n is " + std::to_string(n) +
           ": " + question;
  }

  [[nodiscard]] std::size_t elements() const override { return n; }

 private:
  [[nodiscard]] std::vector<unsigned char> draw() const {
    if (values == "text") return english_text(n);
    if (values == "equal") return std::vector(n, static_cast<unsigned char>(random_bits()));
    return random_integers<unsigned char>(n);
  }
};

}  // namespace cudalab::problem
