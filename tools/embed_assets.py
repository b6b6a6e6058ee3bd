"""Usage: embed_assets.py ROOT OUT [chinese]. Writes the app's fonts, icons, gallery and fidelity page into OUT.

The Chinese font is asked for apart, since it is slow to prepare and seldom changes.
"""

import io
import json
import logging
import re
import sys
from collections.abc import Iterable
from pathlib import Path

import markdown
from fontTools import merge, subset
from fontTools.ttLib import TTFont

ICONS = (
    "arrow-down arrow-up bug check chevron-down chevron-left chevron-right circle-alert clipboard-paste copy dices "
    "download file-plus flask-conical folder-open graduation-cap keyboard lock moon pause play plus redo-2 "
    "search share-2 skip-back skip-forward sun trash-2 undo-2 x"
).split()
LATIN = [*range(0x20, 0x7F), *range(0xA0, 0x180)]
CYRILLIC = range(0x400, 0x460)
CHINESE = [*range(0x3000, 0xA000), *range(0xFF00, 0xFFF0)]
SIGNS = [ord(sign) for sign in "–—‘’“”•…›←↑→↓≤≥\ufffd"]
PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Fairground: fidelity</title>
<style>
:root {{ color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }}
body {{ max-width: 52rem; margin: 2rem auto; padding: 0 1rem; }}
table {{ border-collapse: collapse; }}
th, td {{ border-bottom: 1px solid #8884; padding: .3rem .8rem .3rem 0; text-align: left; vertical-align: top; }}
pre {{ overflow-x: auto; }}
</style>
{}
</html>
"""


def cut_font(path: Path, characters: Iterable[int]) -> bytes:
    """Only these characters, as plain TrueType. Dear ImGui uses neither hints nor layout tables."""
    font = TTFont(path, recalcTimestamp=False)
    for table in {"GSUB", "GPOS", "GDEF", "BASE", "STAT", "vhea", "vmtx"} & set(font.keys()):
        del font[table]
    cutter = subset.Subsetter(subset.Options(hinting=False, notdef_outline=True))
    cutter.populate(unicodes=characters)
    cutter.subset(font)
    font.flavor = None
    cut = io.BytesIO()
    font.save(cut)
    return cut.getvalue()


def literal(data: bytes) -> str:
    lines = ("".join(f"\\{byte:o}" for byte in data[start : start + 64]) for start in range(0, len(data), 64))
    return '{"' + '"\n"'.join(lines) + f'", {len(data)}}}'


def camel_case(name: str) -> str:
    return re.sub(r"-(.)", lambda match: match[1].upper(), name)


def examples(name: str, files: list[Path]) -> list[str]:
    source = [f"constexpr Example {name}List[] = {{"]
    for scenario in map(Path.read_bytes, files):
        title = re.findall(rb"^title: (.*)$", scenario, re.MULTILINE)[0]
        scheduler = re.findall(rb"^scheduler: (.*)$", scenario, re.MULTILINE)[0]
        source.append(f"{{{literal(title)}, {literal(scheduler)}, {literal(scenario)}}},")
    return [*source, "};", f"const std::span<const Example> {name}{{{name}List}};"]


def write_source(path: Path, blobs: dict[str, bytes], more: Iterable[str] = ()) -> None:
    source = ['#include "ui/assets.h"', "namespace fairground::ui::assets {"]
    source += [f"const std::string_view {name}{literal(data)};" for name, data in blobs.items()]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join([*source, *more, "}", ""]))


def write_chinese(root: Path, out: Path) -> None:
    files = root / "node_modules/@fontsource/noto-sans-sc/files"
    # The package has the whole font only in slices, by how common their characters are.
    slices = sorted(files.glob("noto-sans-sc-[0-9]*-400-normal.woff"))
    whole = io.BytesIO()
    merge.Merger().merge([io.BytesIO(cut_font(path, CHINESE)) for path in slices]).save(whole)
    font = whole.getvalue()
    write_source(out / "chinese.cpp", {"chineseFont": font})
    (out / "chinese.ttf").write_bytes(font)


def main(root: Path, out: Path) -> None:
    packages = root / "node_modules"
    codes = json.loads((packages / "lucide-static/font/codepoints.json").read_text())
    page = markdown.markdown((root / "docs/fidelity.md").read_text("utf-8"), extensions=["tables", "fenced_code"])
    text = [*LATIN, *CYRILLIC, *SIGNS]
    blobs = {
        "regularFont": cut_font(packages / "inter-ui/web/Inter-Regular.woff2", text),
        "boldFont": cut_font(packages / "inter-ui/web/Inter-SemiBold.woff2", text),
        "monoFont": cut_font(packages / "@fontsource/jetbrains-mono/files/jetbrains-mono-latin-400-normal.woff2", text),
        "iconFont": cut_font(packages / "lucide-static/font/lucide.ttf", [codes[name] for name in ICONS]),
        "fidelityPage": PAGE.format(page).encode(),
    }
    gallery = examples("gallery", sorted(root.glob("scenarios/[0-9]*.yaml")))
    lessons = examples("lessons", sorted(root.glob("scenarios/lesson-*.yaml")))
    write_source(out / "assets.cpp", blobs, gallery + lessons)
    icons = [f'inline constexpr const char* {camel_case(name)} = "\\u{codes[name]:04x}";' for name in ICONS]
    (out / "fidelity.html").write_bytes(blobs["fidelityPage"])
    header = "\n".join(["#pragma once", "namespace fairground::ui::icon {", *icons, "}", ""])
    if not (out / "icons.h").exists() or (out / "icons.h").read_text() != header:  # spares a rebuild of every panel
        (out / "icons.h").write_text(header)


if __name__ == "__main__":
    logging.disable(logging.WARNING)  # fontTools remarks on tables that are dropped anyway
    (write_chinese if sys.argv[3:] else main)(Path(sys.argv[1]), Path(sys.argv[2]))
