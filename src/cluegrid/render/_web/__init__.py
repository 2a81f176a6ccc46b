"""A game as a web page that needs no server and no build step, and the templates of all pages.

`game` describes the board as JSON, with every outline, line and neighbour, so the scripts work on a
board of any shape. It fills the template `page.html` with that description, the game's controls and
help, the styles and the scripts.

The folder `scripts` holds plain JavaScript modules, each of which opens with its job. Start reading
at `minesweeper.js` or `nonogram.js`. The rules are in `minefield.js` and `worksheet.js`, and the
tests compare those two with the Python models. A page joins its modules into a single script, so no
two modules may define the same name at their top level.
"""
