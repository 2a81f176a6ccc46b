"""Web pages that need no server and no build step: a `game` to play, and a `walkthrough`.

`game` describes the board, with every outline, line and neighbour, so the scripts know no shape.
It pours that, the game's controls and help, the styles and the scripts into `page.html`.

In `scripts` are plain modules, each of which opens with its job. Start at `minesweeper.js` or
`nonogram.js`. The rules are in `minefield.js` and `worksheet.js`, and the tests hold them to the
Python models. A page joins its modules into one, so no two may use one name at their top level.
"""
