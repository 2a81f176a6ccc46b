site_name: cluegrid
site_description: Minesweeper and nonograms on any topology

nav:
  - Home: index.md
  - tutorial.md
  - Build a game:
      - minefields.md
      - nonograms.md
      - mine-hints.md
      - hints.md
      - building.md
      - rendering.md
      - browser.md
  - Make puzzles:
      - generating.md
      - making.md
      - reviewing.md
      - printing.md
      - formats.md
  - Solve and analyse:
      - mine-solving.md
      - solving.md
      - analyzing.md
  - Add a topology: topologies.md
  - Test: property-testing.md
  - Programs:
      - console.md
      - examples.md
  - Background:
      - compatibility.md
      - changelog.md
      - internals.md
      - benchmarks.md
  - API reference:
      - cluegrid: reference/index.md
      - topology: reference/topology.md
      - minesweeper: reference/minesweeper.md
      - nonogram: reference/nonogram.md
      - formats: reference/formats.md
      - render: reference/render.md
      - image: reference/image.md
      - strategies: reference/strategies.md
      - testing: reference/testing.md
      - history: reference/history.md
      - errors: reference/errors.md
      - reference/programs.md

theme:
  name: material
  font: false
  palette:
    primary: blue grey
    accent: deep orange
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections

extra_css:
  - style.css

extra_javascript:
  - search-options.js

# Under this name, it stands in for the script that the offline plugin would fetch.
extra:
  polyfills:
    - iframe-worker.js

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

hooks:
  - tools/samples.py
  - tools/reference.py

watch:
  - src

markdown_extensions:
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.superfences
  - pymdownx.snippets:
      base_path: !relative $config_dir
      check_paths: true
  - toc:
      permalink: true
      toc_depth: 4

plugins:
  # The site also opens from a folder.
  - offline
  - search:
      # A dotted name is one word, with or without the package's name.
      separator: '[\s\-,:;=()\[\]"]+|\.(?!\w)|cluegrid\.'
      # tools/reference.py fills these.
      fields:
        names: { boost: 1000 }
        mentions: { boost: 1 }
  - autorefs
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            extensions: [tools/facade.py:Facade]
            annotations_path: source
            docstring_section_style: list
            filters: public
            group_by_category: false
            heading_level: 3
            line_length: 76
            members_order: source
            merge_init_into_class: true
            overloads_only: true
            separate_signature: true
            show_if_no_docstring: true
            show_root_heading: true
            show_root_full_path: false
            show_signature_annotations: true
            show_source: false
            show_symbol_type_heading: true
            show_symbol_type_toc: true
            signature_crossrefs: true
