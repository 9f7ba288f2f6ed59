"""MkDocs takes only docs/. This adds the README as the site's home, and every other file that a page links to."""

import posixpath
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

ROOT = Path(__file__).parents[1]
LOCAL_LINK = re.compile(r"(?<=\]\()(?!https?:|#)[^)#\s]+")


def _target(link: str, page: File) -> str:
    """From the root of the repository."""
    return posixpath.normpath(Path(page.abs_src_path).relative_to(ROOT).parent.joinpath(link).as_posix())


def on_files(files: Files, config: MkDocsConfig) -> Files:
    files.append(File.generated(config, "README.md", abs_src_path=str(ROOT / "README.md")))
    pages = list(files.documentation_pages())
    for page in pages:
        for target in (_target(link, page) for link in LOCAL_LINK.findall(page.content_string)):
            if not target.startswith("docs/") and target not in files.src_uris and (ROOT / target).is_file():
                files.append(file := File.generated(config, target, abs_src_path=str(ROOT / target)))
                pages += [file] * file.is_documentation_page()
    return files


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    """The pages of docs/ stand at the top of the site, beside the README."""
    folder = posixpath.dirname(page.file.src_uri) or "."
    markdown = markdown.replace(r"\|", "|")  # in a table's code, which GitHub needs escaped and MkDocs does not
    return LOCAL_LINK.sub(
        lambda link: posixpath.relpath(_target(link[0], page.file).removeprefix("docs/"), folder), markdown
    )
