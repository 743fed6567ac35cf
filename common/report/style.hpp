/// @file
/// The report's style sheet, for light and dark screens and for paper.
#pragma once

#include <string_view>

namespace cudalab::report {

constexpr std::string_view kStyle = R"(
:root { color-scheme: light dark; --page: #fff; --ink: #1c2026; --soft: #626a75; --panel: #f4f5f7;
  --rule: #8883; --good: #17753a; --bad: #c4262e; --note: #8a5a00; --link: #1766b5; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #15181d; --ink: #e2e5ea; --soft: #9aa3af; --panel: #1f242b;
    --good: #5fd08a; --bad: #ff8585; --note: #e8b84c; --link: #74b5f7; }
}
* { box-sizing: border-box; print-color-adjust: exact; }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--page);
  max-width: 84rem; margin: 2rem auto; padding: 0 1rem; }
h1 { margin-bottom: 0; }
h2 { margin-top: 2.5rem; border-bottom: 1px solid var(--rule); }
h3 { margin: 2rem 0 .5rem; }
h4 { margin: 1.5rem 0 .3rem; font-weight: normal; }
p { max-width: 50rem; overflow-wrap: anywhere; }
a { color: var(--link); }
code, pre, .line { font: 12.5px/1.5 ui-monospace, "DejaVu Sans Mono", monospace; }
code { font-size: .9em; font-weight: inherit; }
pre, .scroll { overflow-x: auto; }
figure { margin: 1rem 0; max-width: 100%; break-inside: avoid; }
summary { cursor: pointer; padding: .3rem 0; }
.soft, th { color: var(--soft); }

table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .2rem .6rem; border-bottom: 1px solid var(--rule); text-align: left; }
th { font-weight: normal; font-size: .9em; white-space: pre; vertical-align: bottom; }
td { white-space: nowrap; }
.wraps { white-space: normal; min-width: 14rem; }
.number { text-align: right; }
.status { font-weight: 600; color: var(--note); }
.passed { color: var(--good); }
.failed { color: var(--bad); }
.total td { font-weight: 600; border: none; }
.track { position: relative; min-width: 15rem; padding: 0; }
.bar { height: .8rem; background: #3787d4; }
.limit { position: absolute; inset: 0; border-right: 2px dashed var(--soft); }
.heat th, .heat td { text-align: center; border: 2px solid var(--page); min-width: 3.6rem; }

.advice { --c: var(--link); }
.note { --c: var(--note); }
.error { --c: var(--bad); }
.listing { display: flow-root; background: var(--panel); border-radius: 6px; padding: .6rem; }
.line { display: flex; white-space: pre-wrap; overflow-wrap: anywhere;
  background: color-mix(in srgb, var(--c, transparent) 16%, transparent); }
.line .number { flex: 0 0 3rem; padding-right: 1rem; color: var(--soft); user-select: none; }
.line:target { outline: 1px solid var(--c); scroll-margin: 30vh; }
aside { margin: .3rem 0 .6rem; padding: .4rem .7rem; font-size: 13.5px; background: var(--page);
  border-left: 3px solid var(--c); }
aside p, aside pre { margin: .2rem 0; }
aside b { color: var(--c); }
aside pre { font-size: 11px; }
.counts { margin: 0 0 .2rem 5.5rem; font-size: 12.5px; color: #2f7fc1; }
.facts { margin-bottom: .4rem; }
.facts td { padding-top: 0; padding-bottom: 0; border: 0; font-size: 13.5px; }
.lines { white-space: pre-line; }
@media (min-width: 75rem) {
  .remarked { padding-right: 32rem; }
  aside { float: right; clear: right; width: 30.8rem; margin: -19px -31.4rem 26px 0; }
}

.c0 { --c: #3787d4; } .c1 { --c: #e8802a; } .c2 { --c: #2fa360; }
.c3 { --c: #b365c9; } .c4 { --c: #d9485a; } .c5 { --c: #b5a21c; }
.several { --c: #888; }
.legend { display: flex; flex-wrap: wrap; gap: 0 1.2rem; font-size: .9em; max-width: none; }
.key i { display: inline-block; width: .8em; height: .8em; margin-right: .4em; background: var(--c); }
.pale i { background: color-mix(in srgb, var(--c, transparent) 25%, transparent);
  box-shadow: inset 0 0 0 1px var(--rule); }
.pale .warp, .pale .conflict { background: color-mix(in srgb, var(--c) 62%, transparent); }
.pale .followed { box-shadow: inset 0 0 0 2px var(--ink); }
.pale .no-outlines i { box-shadow: inset 0 0 0 1px var(--rule); }
.pale .fault { outline: 2px solid var(--bad); outline-offset: -2px; }
.pale .followed.fault { outline-offset: 0; }
.needed { --c: #2fa360; } .conflict { --c: #d9485a; }
.arrays { display: flex; flex-wrap: wrap; column-gap: 1.5rem; }
.arrays figure { margin: .4rem 0; }
.cells { display: grid; grid-template-columns: 30px repeat(var(--row), var(--cell, 19px));
  font-size: 8px; line-height: 15px; letter-spacing: -.03em; text-align: center; }
.xy { --cell: 27px; } .xyz { --cell: 30px; }
.banks { grid-template-columns: 42px repeat(32, 18px); }
.cells i { font-style: normal; height: 15px; }
.cells b { font-weight: normal; color: var(--soft); }
.cells span { color: var(--soft); text-align: right; padding-right: 4px; }

svg { display: block; width: 47.5rem; font-size: 12px; }
text { fill: var(--soft); }
.rule { stroke: var(--rule); }
polyline { fill: none; stroke: var(--c); stroke-linejoin: round; }
.flow { fill: none; stroke: var(--c); stroke-width: 1.2; }
.under { opacity: .5; }
.far { opacity: .25; }
circle, rect { fill: var(--c); }
)";

}  // namespace cudalab::report
