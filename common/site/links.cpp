#include "site/links.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "support/hash.hpp"
#include "support/suggest.hpp"
#include "support/text.hpp"

namespace cudalab::site {
namespace {

/// A link or an image whose address is `path#anchor`.
struct Link {
  cmark_node* node;
  std::string path;
  std::string anchor;
  fs::path target;  ///< The file that it leads to.
};

/// GitHub shows a folder's README for the folder.
fs::path target_of(const std::string& path, const fs::path& from) {
  if (path.empty()) return from;
  const fs::path target = fs::weakly_canonical(from.parent_path() / path);
  return fs::exists(target / "README.md") ? target / "README.md" : target;
}

std::vector<Link> relative_links(const markdown::Document& document, const fs::path& from) {
  std::vector<Link> links;
  for (const cmark_node_type type : {CMARK_NODE_LINK, CMARK_NODE_IMAGE}) {
    for (cmark_node* node : markdown::find_all(document.root(), type)) {
      const std::string url = cmark_node_get_url(node);
      if (url.find(':') != kNowhere) continue;
      const std::size_t hash = url.find('#');
      const std::string path = replace_all(url.substr(0, hash), "%20", " ");
      links.push_back(
          {node, path, hash == kNowhere ? "" : url.substr(hash + 1), target_of(path, from)});
    }
  }
  return links;
}

/// Only the project's own tree has `tests/`. Any other may lack whole folders, and whole labs.
bool is_left_out(const fs::path& target, const fs::path& root) {
  if (fs::exists(root / "tests")) return false;
  fs::path folder = root;
  for (const fs::path& name : target.lexically_relative(root)) {
    folder /= name;
    if (folder != root / "labs") break;
  }
  return !fs::exists(folder);
}

/// Why a link is dead; empty if it is not.
std::string fault_of(const Link& link, const fs::path& root) {
  if (!fs::exists(link.target)) {
    return is_left_out(link.target, root) ? "" : fmt::format("there is no {}", link.path);
  }
  if (link.anchor.empty() || link.target.extension() != ".md") return "";
  const std::vector<std::string> anchors = anchors_in(markdown::Document(read_text(link.target)));
  if (std::count(anchors.begin(), anchors.end(), link.anchor) > 0) return "";
  return fmt::format("{} has no heading #{}.{}", link.target.filename().string(), link.anchor,
                     suggest(link.anchor, anchors));
}

std::string copy_image(const fs::path& image, const fs::path& html) {
  const std::string bytes = read_file(image);
  const std::string name = "image_" + sha256(bytes).substr(0, 16) + image.extension().string();
  write_file(html / name, bytes);
  return name;
}

/// Empty if the target is not in the site.
std::string url_in_site(const Link& link, const fs::path& root, const Destination& site) {
  const fs::path& target = link.target;
  if (!fs::exists(target) || *target.lexically_relative(root).begin() == "solutions") return "";
  if (cmark_node_get_type(link.node) == CMARK_NODE_IMAGE) return copy_image(target, site.folder);
  if (target == root / "labs") return "labs.html";
  for (const Page& page : site.pages) {
    if (page.file != target) continue;
    return page.id + (link.anchor.empty() ? ".html" : ".html#" + link.anchor);
  }
  return "";
}

void replace_by_children(cmark_node* node) {
  while (cmark_node* child = cmark_node_first_child(node)) cmark_node_insert_before(node, child);
  cmark_node_free(node);
}

}  // namespace

std::vector<std::string> anchors_in(const markdown::Document& document) {
  std::vector<std::string> anchors;
  std::map<std::string, int> seen;
  for (cmark_node* heading : markdown::find_all(document.root(), CMARK_NODE_HEADING)) {
    std::string slug;
    for (const char c : lowercase(markdown::text_of(heading))) {
      const bool is_ascii = static_cast<unsigned char>(c) < 0x80;
      if (c == ' ' || c == '-') slug += '-';
      if (is_word_character(c) || !is_ascii) slug += c;
    }
    const int earlier = seen[slug]++;
    anchors.push_back(earlier == 0 ? slug : fmt::format("{}-{}", slug, earlier));
  }
  return anchors;
}

std::vector<std::string> dead_links(const fs::path& file, const Contents& contents) {
  const markdown::Document document(read_text(file));
  std::vector<std::string> faults;
  for (const Link& link : relative_links(document, file)) {
    if (const std::string fault = fault_of(link, contents.root); !fault.empty()) {
      faults.push_back(fmt::format("{}:{}: dead link: {}", file.string(),
                                   cmark_node_get_start_line(link.node), fault));
    }
  }
  return faults;
}

void relink(const markdown::Document& document, const fs::path& from, const fs::path& root,
            const Destination& site) {
  for (const Link& link : relative_links(document, from)) {
    const std::string url = url_in_site(link, root, site);
    if (url.empty()) {
      replace_by_children(link.node);
    } else {
      cmark_node_set_url(link.node, url.c_str());
    }
  }
}

void link_findings(const markdown::Document& document, const Contents& contents) {
  for (cmark_node* code : markdown::find_all(document.root(), CMARK_NODE_CODE)) {
    const auto finding = contents.findings.find(markdown::text_of(code));
    const cmark_node_type parent = cmark_node_get_type(cmark_node_parent(code));
    if (finding == contents.findings.end()) continue;
    if (parent == CMARK_NODE_LINK || parent == CMARK_NODE_HEADING) continue;
    cmark_node* link = cmark_node_new(CMARK_NODE_LINK);
    cmark_node_set_url(link, finding->second.c_str());
    cmark_node_replace(code, link);
    cmark_node_append_child(link, code);
  }
}

}  // namespace cudalab::site
