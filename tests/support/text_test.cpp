#include "support/text.hpp"

#include "support/csv.hpp"

#include <rapidcheck.h>

#include "expectations.hpp"
#include "support/hash.hpp"
#include "support/process.hpp"
#include "support/suggest.hpp"

namespace cudalab {
namespace {

using Lines = std::vector<std::string>;

TEST_CASE("CSV keeps text as text, and numbers as numbers") {
  CHECK(csv_line({"a", "", "b,\"c\"\n", "-1.5", " =1+1", "-1+A1"}) ==
        "a,,\"b,\"\"c\"\"\n\",-1.5,' =1+1,'-1+A1\n");
  CHECK(csv_file({{"a"}, {"b"}}) == "a\nb\n");
  CHECK(csv_file({{"é"}}) == "\xEF\xBB\xBFé\n");
}

TEST_CASE("text saved on any system reads the same") {
  CHECK(normalize_text("\xEF\xBB\xBF"
                       "a\r\nb\rc\n") == "a\nb\nc\n");
  CHECK(split_lines("a\n\nb") == Lines{"a", "", "b"});
  CHECK(split_lines("a\n") == Lines{"a"});
  CHECK(split_lines("").empty());
  CHECK(trim(" \t a b\r\n") == "a b");
  CHECK(trim(" \n").empty());
}

TEST_CASE("other people's text cannot drive a terminal or a browser") {
  CHECK(printable("\033[2Jné\t\xFF") == "\uFFFD[2Jné\t\uFFFD");
  CHECK(printable("\xC2\x9B") == "\uFFFD");
  CHECK(escape_html("<a href=\"x\">&'") == "&lt;a href=&quot;x&quot;&gt;&amp;&#39;");
  CHECK(rc::check([](const std::string& bytes) {
    const std::string text = printable(bytes);
    RC_ASSERT(printable(text) == text);
    RC_ASSERT(text.find('\033') == kNowhere);
  }));
}

TEST_CASE("a shell reads a quoted word back as it was") {
  CHECK(shell_quote("labs/a_b.cu") == "labs/a_b.cu");
  CHECK(rc::check([](std::string word) {
    std::erase(word, '\0');
    RC_ASSERT(output_of({{"sh", "-c", "printf %s " + shell_quote(word)}}) == word);
  }));
}

TEST_CASE("a slip gets a suggestion, and nonsense gets the list") {
  const Lines tasks{"global", "constant", "shared", "constant_shared"};
  CHECK(closest("sharde", tasks) == "shared");
  CHECK(closest("GLOBAL", tasks) == "global");
  CHECK(closest("const", tasks) == "constant");
  CHECK(closest("constant-shared", tasks) == "constant_shared");
  CHECK(suggest("xyz", tasks) == " Choose from global, constant, shared, constant_shared.");
}

TEST_CASE("the hash is SHA-256") {
  CHECK(sha256("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
}

}  // namespace
}  // namespace cudalab
