"""Chapter references on unnumbered pages, which Quarto writes as "4  Classification"."""

import re

# blocks.lua marks the references that bring their own word or want none.
TITLED = re.compile(
    r'(?P<opening>(?P<bare><span class="bare-ref">)?<a [^>]*class="quarto-xref">[^<]*<span>)'
    r"(?:(?P<chapter>\d+)&nbsp; |Appendix (?P<appendix>[A-Z]) — ).*?(?=</span></a>)"
)


def numbered(page: str) -> str:
    """Return a page's HTML with those references as they read elsewhere: "Chapter 4"."""
    return TITLED.sub(_by_number, page)


def _by_number(found: re.Match[str]) -> str:
    word = "" if found["bare"] else "Chapter " if found["chapter"] else "Appendix "
    return found["opening"] + word + (found["chapter"] or found["appendix"])
