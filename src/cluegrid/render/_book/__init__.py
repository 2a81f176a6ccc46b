"""Puzzle books. Each page is a scene that is measured in millimetres.

| module | job |
|---|---|
| `page` | the publisher's style, and the room that it leaves on a page |
| `entries` | solving, checking and ordering the puzzles |
| `setting` | sharing out the drawings among pages |
| `front_matter` | the title page and the rules |
| `black` | the changes for a press that has only black ink |
| `pdf` | writing pages as PDF |
| `book` | the public functions, which put all these together |
"""
