"""Reads a jump-all board, and prints DIMACS that is satisfiable exactly when some king wins."""
import sys
from itertools import combinations, product

size, *rows = sys.stdin.read().split()
board = {(x, int(size) - y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}
kings = [square for square in board if board[square] == "B"]
pieces = [square for square in board if board[square] == "W"]
squares = [square for square in board if board[square] in "B_"]
steps = range(1, len(pieces) + 1)
numbers, clauses = {}, []

def variable(kind, step, square):
    name = f"{kind}[{step}][{chr(ord('a') + square[0])}{square[1]}]"
    return numbers.setdefault(name, len(numbers) + 1)

def exactly_one(literals):
    clauses.append(literals)
    clauses.extend([-one, -other] for one, other in combinations(literals, 2))

def jumps(x, y):
    for dx, dy in product([-1, 1], [-1, 1]):
        over, to = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
        if over in pieces and to in squares:
            yield over, to

clauses.append([variable("pos", 0, king) for king in kings])  # A king starts.
for t in [0, *steps]:  # It is on one square at a time.
    exactly_one([variable("pos", t, square) for square in squares])
for t in steps:  # A jump takes one piece.
    exactly_one([variable("cap", t, piece) for piece in pieces])
for piece in pieces:  # Each piece is taken once.
    exactly_one([variable("cap", t, piece) for t in steps])
for t, square in product(steps, squares):  # The king takes a neighbour, and lands behind it.
    here = variable("pos", t - 1, square)
    clauses.append([-here] + [variable("cap", t, over) for over, to in jumps(*square)])
    for over, to in jumps(*square):
        clauses.append([-here, -variable("cap", t, over), variable("pos", t, to)])
for t, king in product(steps, kings):  # The other kings block.
    clauses.append([-variable("pos", t, king), variable("pos", 0, king)])

print("".join(f"c varname {number} {name}\n" for name, number in numbers.items()), end="")
print("p cnf", len(numbers), len(clauses))
print("\n".join(" ".join(map(str, [*clause, 0])) for clause in clauses))
