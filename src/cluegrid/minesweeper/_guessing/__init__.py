"""Choosing a cell when none is certainly safe.

`best_move` tries, in order: an unavoidable 50/50 (`coin_flips`), perfect play when few layouts are
left (`endgame`), and the best chance of surviving two moves (`lookahead`). A position that is too
wide to count gets a rough `estimate` instead.
"""
