site_name: Gridwright
site_description: Number-grid puzzles, solved, counted, explained, rated, generated and printed
use_directory_urls: false  # so that the site can be read from a folder
strict: true
hooks: [manual/hooks.py]

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: readthedocs
  highlightjs: false  # it would come from another host
extra_css: [site.css]

markdown_extensions:
  - toc: {permalink: true}

nav:
  - Home: README.md
  - Players:
      - players.md
      - web.md
      - learning.md
      - explaining.md
      - lessons.md
      - techniques.md
      - sums.md
      - variant-steps.md
  - Setters:
      - setters.md
      - editor.md
      - setting.md
      - constraints.md
      - links.md
      - own-rules.md
  - Publishers:
      - publishers.md
      - generating.md
      - printing.md
      - rating.md
  - Researchers:
      - datasets.md
      - judging.md
      - canonical.md
      - census.md
      - survo-census.md
      - performance.md
  - Teachers:
      - teachers.md
      - matrix-method.md
      - swapping.md
      - backtracking.md
      - magic-squares.md
  - Reference:
      - puzzles.md
      - kakuro.md
      - latin.md
      - constraint-types.md
      - formats.md
      - commands.md
      - library.md
      - web-api.md
      - glossary.md
      - CHANGELOG.md
  - Contributors:
      - architecture.md
      - internals.md
      - extending.md
      - benchmarks/README.md
