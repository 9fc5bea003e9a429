"""The pixel font: printable ASCII and a few signs."""

import numpy as np

from game.view.font_sheet import CELL_WIDTH, HEIGHT, ORDER

from .pixels import Picture, blank

#: Each glyph's columns, left to right, in hexadecimal. Bit 0 is the top row, and bit 6 stands on the line.
GLYPHS = r"""
! 5f|" 3 0 3|# 14 7f 14 7f 14|$ 24 2a 7f 2a 12|% 63 13 8 64 63|& 36 49 56 20 50|' 3|( 3e 41|) 41 3e
* a 4 a|+ 8 8 3e 8 8|, 80 60|- 8 8 8 8|. 40|/ 60 1c 3|0 3e 41 41 41 3e|1 0 42 7f 40 0|2 62 51 49 49 46
3 22 41 49 49 36|4 1f 10 10 7c 10|5 2f 49 49 49 31|6 3e 49 49 49 30|7 1 1 71 d 3|8 36 49 49 49 36
9 6 49 49 49 3e|: 24|; 80 64|< 8 14 22|= 14 14 14 14|> 22 14 8|? 2 1 59 9 6|@ 3e 41 5d 55 1e
A 7e 9 9 9 7e|B 7f 49 49 49 36|C 3e 41 41 41 22|D 7f 41 41 41 3e|E 7f 49 49 41|F 7f 9 9 1
G 3e 41 41 49 3a|H 7f 8 8 8 7f|I 41 7f 41|J 30 40 40 3f|K 7f 8 14 22 41|L 7f 40 40 40|M 7f 2 4 2 7f
N 7f 2 4 8 7f|O 3e 41 41 41 3e|P 7f 9 9 9 6|Q 3e 41 51 21 5e|R 7f 9 9 19 66|S 26 49 49 49 32
T 1 1 7f 1 1|U 3f 40 40 40 3f|V f 30 40 30 f|W 7f 20 10 20 7f|X 63 14 8 14 63|Y 3 4 78 4 3
Z 61 51 49 45 43|[ 7f 41|\ 3 1c 60|] 41 7f|^ 2 1 2|_ 80 80 80 80|` 1 2
a 20 54 54 78|b 7f 44 44 38|c 38 44 44 44|d 38 44 44 7f|e 38 54 54 58|f 4 7e 5|g 38 144 144 fc
h 7f 4 4 78|i 7d|j 100 fd|k 7f 10 28 44|l 3f 40|m 7c 4 7c 4 78|n 7c 4 4 78|o 38 44 44 38
p 1fc 44 44 38|q 38 44 44 1fc|r 7c 8 4|s 48 54 54 24|t 4 3f 44|u 3c 40 40 7c|v 1c 20 40 20 1c
w 3c 40 38 40 3c|x 44 28 10 28 44|y 3c 140 140 fc|z 64 54 4c 44|{ 8 36 41|} 41 36 8|~ 8 4 8 4
µ 1fc 40 40 3c 40|× 22 14 8 14 22|· 8|± 44 44 5f 44 44
"""


def draw_font() -> Picture:
    """The glyphs in one row, white on clear."""
    glyphs = {"|": ["7f"]}
    for entry in GLYPHS.strip().replace("\n", "|").split("|"):
        character, *glyphs[character] = entry.split()
    picture = blank(CELL_WIDTH * len(ORDER), HEIGHT)
    for place, character in enumerate(ORDER):
        for column, bits in enumerate(glyphs.get(character, ())):
            picture[int(bits, 16) >> np.arange(HEIGHT) & 1 == 1, CELL_WIDTH * place + column] = 255
    return picture
