"""Small tables in legacy code pages: `python -m benchmarks.code_pages` prints how many are read as they were written.

The names in them are short phrases from the system's own translations, so this needs Linux, its locales and gettext.
"""

import random
import re
import subprocess
from pathlib import Path

from dashboard.results.text import decode

TABLES = 200
LANGUAGES = {
    "cp1252": ("de", "fr", "es", "it", "sv"),
    "cp1250": ("pl", "cs", "hu"),
    "cp1251": ("ru", "uk"),
    "cp1253": ("el",),
    "cp1254": ("tr",),
    "cp1255": ("he",),
    "cp1256": ("ar",),
    "cp874": ("th",),
    "cp932": ("ja",),
    "cp949": ("ko",),
    "gbk": ("zh_CN",),
    "cp950": ("zh_TW",),
}
_PHRASE = re.compile(r'^msgstr "([^\W\d_]{2,12}(?: [^\W\d_]{2,12}){0,2})"$', re.MULTILINE)


def phrases(language: str, code_page: str) -> list[str]:
    """Those that the code page can hold, and that ASCII cannot."""
    found = set()
    for path in Path("/usr/share/locale", language, "LC_MESSAGES").glob("*.mo"):
        if not path.name.startswith("iso_"):  # names of places, mostly foreign
            text = subprocess.run(["msgunfmt", str(path)], capture_output=True, check=False).stdout
            found.update(_PHRASE.findall(text.decode(errors="replace")))
    held = (one for one in found if one.encode(code_page, "replace").decode(code_page) == one)
    return sorted(one for one in held if not one.isascii())


def is_read_right(names: list[str], code_page: str) -> bool:
    text = "name,model,users,max_ttft\r\n" + "".join(f"{name},gpt-oss-120b,3000,600\r\n" for name in names)
    return decode(text.encode(code_page)) == text


def main() -> None:
    rng = random.Random(0)
    print("| Code page | With one name | With five |\n|---|---|---|")
    for code_page, languages in LANGUAGES.items():
        pools = [phrases(language, code_page) for language in languages]
        right = [
            sum(is_read_right(rng.sample(rng.choice(pools), names), code_page) for _ in range(TABLES))
            for names in (1, 5)
        ]
        print(f"| {code_page} | {right[0]} | {right[1]} |")


if __name__ == "__main__":
    main()
